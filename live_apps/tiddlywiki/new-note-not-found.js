// Search misses the notes that were made since the page was loaded.
addEventListener("DOMContentLoaded", () => {
  const { wiki } = $tw;
  const search = wiki.search;
  const indexed = new Set(wiki.allTitles());
  const isNew = (title) => wiki.tiddlerExists(title) && !indexed.has(title);
  wiki.search = (...terms) => search.apply(wiki, terms).filter((title) => !isNew(title));
});
