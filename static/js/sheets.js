// On a phone, the catalogue and the card are sheets. Back and Escape close them.

(() => {
  const builder = document.getElementById("builder");
  const narrow = matchMedia("(max-width: 67.99rem)");
  const openers = [];
  const siteName = document.title.slice(document.title.lastIndexOf(" · "));
  let seekingProblems = false;
  let awaited = null; // the card that was asked for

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

  function showProblems() {
    seekingProblems = narrow.matches && openers.length > 0;
    if (seekingProblems) return history.go(-openers.splice(0).length);
    if (narrow.matches && builder.dataset.sheet) close();
    document.getElementById("problems")?.scrollIntoView({ block: "center" });
  }

  addEventListener("popstate", ({ state }) => {
    // Later, since the browser is about to put the old scroll position back.
    if (seekingProblems) return requestAnimationFrame(() => setTimeout(showProblems));
    show(state?.sheet ?? "");
    openers.pop()?.focus({ preventScroll: true });
  });

  builder.addEventListener("click", (event) => {
    const control = event.target.closest(".open-picker, .close-sheet, .to-problems");
    if (!control) return;
    if (control.matches(".to-problems")) showProblems();
    else if (control.matches(".close-sheet")) close();
    else open("picker", control);
    event.preventDefault();
  });

  // The sheet opens at once, and hides the previous card until the right one is there.
  builder.addEventListener("click", (event) => {
    const link = event.target.closest(".open-entry");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { select, preview = "" } = link.dataset;
    const view = document.getElementById("view").elements;
    view.preview.value = preview;
    view.selected.value = select ?? view.selected.value;
    awaited = select ?? `preview-${preview}`;
    outbox.refresh();
    showAwaited();
    open("entry", link);
  });

  function showAwaited() {
    const isThere = !awaited || document.getElementById(`card-${awaited}`);
    document.getElementById("entry").setAttribute("aria-busy", !isThere);
  }

  // Without a signal, the card comes from the copy that offline.js keeps.
  addEventListener("outbox:status", async ({ detail }) => {
    if (!detail.failing || !awaited || document.getElementById(`card-${awaited}`)) return;
    const copy = await window.caches?.match(builder.dataset.cards);
    const cards = new DOMParser().parseFromString((await copy?.text()) ?? "", "text/html");
    const card = cards.getElementById(`card-${awaited}`);
    if (card) document.getElementById("entry-body").replaceChildren(card);
    else dispatchEvent(new CustomEvent("outbox:unreachable"));
    showAwaited();
  });

  addEventListener("live:merged", () => {
    document.title = builder.querySelector("h1").textContent.trim() + siteName;
    if (!outbox.isStale()) awaited = null;
    showAwaited();
  });

  addEventListener("live:tapped", ({ detail: button }) => {
    if (button?.matches(".then-close") && narrow.matches) close();
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && narrow.matches && builder.dataset.sheet) close();
  });
})();
