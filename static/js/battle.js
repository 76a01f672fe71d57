// An order's sheet takes the keyboard when it opens, and Escape closes it.

(() => {
  let open = false;
  let over = Boolean(document.getElementById("result"));

  document.addEventListener("htmx:afterSettle", () => {
    const sheet = document.getElementById("order");
    if (sheet && !open) sheet.focus({ preventScroll: true });
    open = Boolean(sheet);
    const result = document.getElementById("result");
    if (result && !over) scrollTo(0, 0);
    over = Boolean(result);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.getElementById("cancel")?.click();
  });

  // The second half of a double tap would land on whatever the first has uncovered.
  const ignoreDoubleTap = (event) => {
    if (event.detail < 2 || !event.target.closest(":is(#foot, #order) button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignoreDoubleTap, { capture: true });
})();
