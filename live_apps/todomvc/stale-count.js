// Marking all items at once leaves the count of items left as it was.
addEventListener("DOMContentLoaded", () => {
  const toggleAll = app.Controller.prototype.toggleAll;
  app.Controller.prototype.toggleAll = function (completed) {
    const counter = document.getElementById("todo-count");
    const before = [...counter.childNodes];
    toggleAll.call(this, completed);
    counter.replaceChildren(...before);
  };
});
