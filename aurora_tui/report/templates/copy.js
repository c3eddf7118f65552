for (const button of document.querySelectorAll("button.copy")) {
  const label = button.textContent;
  const source = button.closest("article").querySelector(".markdown");
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      source.closest("details").open = true;
      getSelection().selectAllChildren(source);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected below";
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
}
