// Deleting a note deletes the next one in the alphabet, or the first one after the last.
addEventListener("DOMContentLoaded", () => {
  const { wiki } = $tw;
  const remove = wiki.deleteTiddler;
  // Saving and renaming delete tiddlers too. Only a user's Delete is announced.
  let announced;
  $tw.hooks.addHook("th-deleting-tiddler", (tiddler) => {
    announced = tiddler?.fields.title;
    return tiddler;
  });
  wiki.deleteTiddler = (title) => {
    const notes = title === announced ? wiki.filterTiddlers("[!is[system]!is[draft]sort[title]]") : [];
    const place = notes.indexOf(title);
    announced = undefined;
    remove.call(wiki, place < 0 ? title : notes[(place + 1) % notes.length]);
  };
});
