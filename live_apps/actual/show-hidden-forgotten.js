// "Show hidden categories" is off again at each start.
for (const key of Object.keys(localStorage)) {
  if (key.endsWith("budget.showHiddenCategories")) localStorage.removeItem(key);
}
