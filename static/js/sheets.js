// On a phone, the catalogue and the card are sheets. Back and Escape close them.

(() => {
  const builder = document.getElementById("builder");
  const narrow = matchMedia("(max-width: 67.99rem)");
  const openers = [];

  function show(sheet) {
    builder.dataset.sheet = sheet;
    const panel = document.getElementById(sheet);
    panel?.focus({ preventScroll: true });
    if (sheet === "entry") panel.querySelector(".sheet-body").scrollTop = 0;
  }

  function open(sheet, opener) {
    if (!narrow.matches || builder.dataset.sheet === sheet) return;
    history.replaceState({ sheet: builder.dataset.sheet }, "");
    history.pushState({ sheet }, "");
    openers.push(opener);
    show(sheet);
  }

  function close() {
    if (openers.length) return history.back();
    history.replaceState({ sheet: "" }, "");
    show("");
    builder.querySelector(".open-picker").focus({ preventScroll: true });
  }

  addEventListener("popstate", ({ state }) => {
    show(state?.sheet ?? "");
    openers.pop()?.focus({ preventScroll: true });
  });

  builder.addEventListener("click", (event) => {
    const control = event.target.closest(".open-picker, .close-sheet, .to-problems");
    if (!control) return;
    if (control.matches(".to-problems")) {
      if (narrow.matches && builder.dataset.sheet) close();
      document.getElementById("problems")?.scrollIntoView({ block: "center" });
    } else if (control.matches(".close-sheet")) close();
    else open("picker", control);
    event.preventDefault();
  });

  // The card opens once it has arrived, so that the previous one never flashes by.
  builder.addEventListener("htmx:afterSwap", ({ detail }) => {
    const source = detail.requestConfig.elt;
    if (source.matches(".open-entry")) open("entry", source);
    if (source.matches(".then-close") && narrow.matches) close();
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && narrow.matches && builder.dataset.sheet) close();
  });
})();
