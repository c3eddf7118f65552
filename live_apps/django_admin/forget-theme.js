// The chosen theme lasts only until the app is closed.
if (!sessionStorage.getItem("opened")) {
  sessionStorage.setItem("opened", "yes");
  localStorage.removeItem("theme");
}
