// A row's cross deletes by position in the whole list, which is another item once a filter hides some.
addEventListener("DOMContentLoaded", () => {
  const itemId = app.View.prototype._itemId;
  app.View.prototype._itemId = function (control) {
    if (!control.matches(".destroy")) return itemId.call(this, control);
    const row = control.closest("li");
    const position = [...row.parentNode.children].indexOf(row);
    return JSON.parse(localStorage["todos-vanillajs"]).todos[position].id;
  };
});
