// The control panel's number of tiddlers stays as it was when first shown.
addEventListener("DOMContentLoaded", () => {
  const counter = $tw.modules.execute("$:/core/modules/widgets/count.js").count.prototype;
  const execute = counter.execute;
  let first;
  counter.execute = function () {
    execute.call(this);
    if (this.filter === "[!is[system]sort[title]]") {
      first ??= this.currentCount;
      this.currentCount = first;
    }
  };
});
