// Runs before a page's own scripts, and gives desktop Chromium the habits of an Android WebView.
(() => {
  const ask = window.__auroraAsk;
  const PICKED = ["date", "datetime-local", "month", "week", "time", "color"];
  const KEYBOARDS = { text: "text", search: "text", url: "text", email: "email", password: "password", tel: "phone", number: "number" };
  const MODES = { numeric: "number", decimal: "number", tel: "phone", email: "email" };
  const LONG_PRESS_MILLISECONDS = 500;
  let focusChanges = 0;
  let keyboardRequests = 0;

  const sourceOf = (event) => event.composedPath()[0];
  const listen = (type, handle, capture = false) => addEventListener(type, handle, capture);

  function focused() {
    let element = document.activeElement;
    for (let inner; (inner = element?.shadowRoot?.activeElement ?? element?.contentDocument?.activeElement); ) element = inner;
    return element;
  }

  function keyboardFor(element) {
    if (!element || element.readOnly || element.disabled || element.inputMode === "none") return null;
    if (element.tagName === "TEXTAREA" || element.isContentEditable) return "multiline";
    const kind = element.tagName === "INPUT" && KEYBOARDS[element.type];
    return kind ? (MODES[element.inputMode] ?? kind) : null;
  }

  // The keyboard comes up for a tap on a field, and for a script's focus once the user has touched the page.
  const phone = {
    state: () => ({ keyboard: keyboardFor(focused()), keyboardRequests, focusChanges }),
    noteFocus(wantsKeyboard) {
      focusChanges++;
      if (wantsKeyboard && keyboardFor(focused())) keyboardRequests++;
    },
    revealFocus: () => keyboardFor(focused()) && focused().scrollIntoViewIfNeeded(),
  };
  Object.defineProperty(window, Symbol.for("aurora"), { value: phone });

  function noteFocus(wantsKeyboard) {
    // A frame of another origin cannot reach its page.
    try { top[Symbol.for("aurora")].noteFocus(wantsKeyboard); } catch {}
  }
  listen("focusin", () => noteFocus(navigator.userActivation.hasBeenActive), true);
  listen("focusout", () => noteFocus(false), true);
  listen("click", (event) => event.isTrusted && keyboardFor(sourceOf(event)) && noteFocus(true), true);

  function announce(element) {
    element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // Android draws the options of a select, and the pickers of dates and times, in dialogs of its own.
  async function choose(select) {
    const options = [...select.options].filter((option) => !option.hidden);
    const chosen = await ask({
      type: "Options",
      multiple: select.multiple,
      options: options.map((option) => ({ label: option.label, enabled: !option.matches(":disabled"), chosen: option.selected })),
    });
    if (chosen && options.some((option, place) => option.selected !== chosen.includes(place))) {
      if (select.multiple) options.forEach((option, place) => (option.selected = chosen.includes(place)));
      else options[chosen[0]].selected = true;
      announce(select);
    }
  }

  async function pick(input) {
    const value = await ask({ type: "Picker", kind: input.type, value: input.value });
    if (value !== null && value !== input.value) {
      // Frameworks watch the element's own setter, and ignore a change that went through it.
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, value);
      announce(input);
    }
  }

  function openSelect(event) {
    const select = sourceOf(event).closest?.("select");
    if (select && event.isTrusted && !select.disabled) {
      event.preventDefault();
      select.focus();
      choose(select);
    }
  }
  listen("mousedown", openSelect, true);

  let pressed = null;
  listen("touchstart", (event) => (pressed = event.timeStamp), true);
  listen("touchmove", () => (pressed = null), true);
  addEventListener("touchend", (event) => {
    const source = sourceOf(event);
    if (pressed === null || !event.isTrusted) return;
    if (event.timeStamp - pressed >= LONG_PRESS_MILLISECONDS) {
      // On Android a long press gives this event, and no click.
      event.preventDefault();
      const { clientX, clientY } = event.changedTouches[0];
      source.dispatchEvent(new PointerEvent("contextmenu", { bubbles: true, cancelable: true, composed: true, pointerType: "touch", clientX, clientY }));
    } else if (source.tagName === "OPTION") {
      // A tap on a select that is drawn as a list gives no mouse events.
      openSelect(event);
    }
  }, { capture: true, passive: false });
  listen("click", (event) => {
    const input = sourceOf(event);
    if (input.tagName === "INPUT" && PICKED.includes(input.type) && !input.readOnly && !input.disabled) {
      event.preventDefault();
      pick(input);
    }
  }, true);

  // A WebView has one window, in which it also opens what asks for another.
  function stayHere(element) {
    const target = element?.getAttribute("target") ?? document.querySelector("base[target]")?.target;
    const isFrame = [...document.querySelectorAll("iframe, frame")].some((frame) => frame.name === target);
    if (element && target && !isFrame && !["_self", "_parent", "_top"].includes(target)) element.setAttribute("target", "_top");
  }
  listen("click", (event) => stayHere(event.composedPath().find((node) => node.matches?.("a[href]"))), true);
  listen("submit", (event) => stayHere(event.target), true);
  const open = window.open;
  window.open = (url) => (url ? open.call(window, url, "_top") : window);

  // Chromium would hand mailto: and its like to a program on this computer.
  window.navigation?.addEventListener("navigate", (event) => {
    if (!/^(https?|about|blob|data|javascript):/.test(event.destination.url)) {
      event.preventDefault();
      ask({ type: "Link", url: event.destination.url });
    }
  });
})();
