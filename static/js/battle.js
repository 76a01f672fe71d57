// An order's sheet takes the keyboard when it opens, Escape closes it, and the screen stays on.

(() => {
  let sheet = null;
  let over = Boolean(document.getElementById("result"));

  addEventListener("live:merged", () => {
    const shown = document.getElementById("order");
    if (shown !== sheet) shown?.focus({ preventScroll: true });
    sheet = shown;
    const result = document.getElementById("result");
    if (result && !over) scrollTo(0, 0);
    over = Boolean(result);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.getElementById("cancel")?.click();
  });

  // The browser lets go whenever the page is hidden, and may refuse to save the battery.
  const stayAwake = () => !document.hidden && !over && navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
