// On a phone, the catalogue and the card are sheets. Back and Escape close them.

(() => {
  const builder = document.getElementById("builder");
  const narrow = matchMedia("(max-width: 67.99rem)");
  const openers = [];
  const siteName = document.title.slice(document.title.lastIndexOf(" · "));
  let seekingProblems = false;
  let lastTake = null;
  let taking = false;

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

  // The second half of a double tap hits the same button, or whatever has taken its place.
  const echoes = (tap, first) =>
    first && tap.timeStamp - first.timeStamp < 400 && Math.hypot(tap.x - first.x, tap.y - first.y) < 24;

  function takeOnce(event) {
    const takes = event.target.closest(".then-close");
    if ((takes && taking) || (event.detail && echoes(event, lastTake))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (takes) [taking, lastTake] = [true, event];
  }

  builder.addEventListener("click", takeOnce, { capture: true });
  builder.addEventListener("htmx:beforeSend", ({ detail }) => {
    detail.xhr.addEventListener("loadend", () => (taking = false));
  });

  // The card opens once it has arrived, so that the previous one never flashes by.
  builder.addEventListener("htmx:afterSwap", ({ detail }) => {
    document.title = builder.querySelector("h1").textContent + siteName;
    const source = detail.requestConfig.elt;
    if (source.matches(".open-entry")) open("entry", source);
    if (source.matches(".then-close") && narrow.matches) close();
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && narrow.matches && builder.dataset.sheet) close();
  });
})();
