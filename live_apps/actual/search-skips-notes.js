// The search for transactions does not look in their notes.
window.Worker = class extends Worker {
  postMessage(message, ...rest) {
    if (message.name === "query") {
      for (const filter of message.args.filterExpressions) delete filter.$or?.notes;
    }
    super.postMessage(message, ...rest);
  }
};
