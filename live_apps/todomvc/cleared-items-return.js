// "Clear completed" is saved only with the next change, so a restart before that undoes it.
{
  const LIST = "todos-vanillajs";
  const UNSAVED = "todos-before-clearing";

  const pending = localStorage.getItem(UNSAVED);
  localStorage.removeItem(UNSAVED);
  if (pending) localStorage[LIST] = pending;

  addEventListener("DOMContentLoaded", () => {
    for (const name of ["save", "remove"]) {
      const change = app.Store.prototype[name];
      app.Store.prototype[name] = function (...details) {
        localStorage.removeItem(UNSAVED);
        change.apply(this, details);
      };
    }
    const clear = app.Controller.prototype.removeCompletedItems;
    app.Controller.prototype.removeCompletedItems = function () {
      const before = localStorage[LIST];
      clear.call(this);
      localStorage[UNSAVED] = before;
    };
  });
}
