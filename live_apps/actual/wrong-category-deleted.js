// Deleting a category deletes the one below it in its group, if there is one.
{
  let groups = [];

  const below = (id) => {
    const ids = groups.map((group) => group.categories.map((category) => category.id));
    const siblings = ids.find((each) => each.includes(id)) ?? [];
    return siblings[siblings.indexOf(id) + 1] ?? id;
  };

  window.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        groups = data.result?.grouped ?? groups;
      });
    }

    postMessage(message, ...rest) {
      if (message.name === "category-delete") message.args.id = below(message.args.id);
      super.postMessage(message, ...rest);
    }
  };
}
