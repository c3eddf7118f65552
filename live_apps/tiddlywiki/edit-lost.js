// Saving a note that already exists keeps its old text.
addEventListener("DOMContentLoaded", () => {
  $tw.hooks.addHook("th-saving-tiddler", (saved, draft) => {
    const old = $tw.wiki.getTiddler(draft.fields["draft.of"]);
    return old ? new $tw.Tiddler(saved, { text: old.fields.text }) : saved;
  });
});
