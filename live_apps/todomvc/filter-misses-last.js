// The Completed filter stops one item short of the end of the list.
addEventListener("DOMContentLoaded", () => {
  app.Controller.prototype.showCompleted = function () {
    this.model.read((items) => {
      const found = items.slice(0, -1).filter((item) => item.completed);
      this.view.render("showEntries", found);
    });
  };
});
