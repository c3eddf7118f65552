"""The browser-backed phone: a web page in Chromium, shown as a hybrid app on the virtual phone."""
