// A first note is saved, but a change to it is not.
{
  const written = new Set();

  window.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        const row = data.result?.data?.[0];
        if (row?.note) written.add(row.id);
      });
    }

    postMessage(message, ...rest) {
      const lost = message.name === "notes-save" && written.has(message.args.id);
      // The page waits for a reply, so a harmless question goes in its place.
      super.postMessage(lost ? { ...message, name: "load-prefs" } : message, ...rest);
    }
  };
}
