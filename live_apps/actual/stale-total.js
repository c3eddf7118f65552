// The total of all accounts is worked out once, and stays so until the budget is opened again.
{
  const CELL = "__global!accounts-balance";
  let total = null;

  window.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        const cells = data.name === "cells-changed" ? data.args : [data.result];
        for (const cell of cells) {
          if (cell?.name === CELL) cell.value = total ??= cell.value;
        }
      });
    }

    postMessage(message, ...rest) {
      if (message.name === "close-budget") total = null;
      super.postMessage(message, ...rest);
    }
  };
}
