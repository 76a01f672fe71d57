// An order's sheet takes the keyboard when it opens, and Escape closes it.

(() => {
  let open = false;
  document.addEventListener("htmx:afterSettle", () => {
    const sheet = document.getElementById("order");
    if (sheet && !open) sheet.focus({ preventScroll: true });
    open = Boolean(sheet);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.getElementById("cancel")?.click();
  });
})();
