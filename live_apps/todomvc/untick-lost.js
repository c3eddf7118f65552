// Taking the tick off one item changes its row, but is not saved.
addEventListener("DOMContentLoaded", () => {
  const controller = app.Controller.prototype;
  const toggle = controller.toggleComplete;
  controller.toggleComplete = function (id, completed, inBulk) {
    if (completed || inBulk) toggle.call(this, id, completed, inBulk);
    else this.view.render("elementComplete", { id, completed });
  };
});
