// What every page shares. Each page also works without it.

const freshMark = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16)).join("");

addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload(); // Back must not show a stale total
  for (const field of document.querySelectorAll("[name=once]")) field.value = freshMark();
});

// Back to a page that answered a POST would end on the browser's own error. Replacing its entry
// makes it a GET, which is sound wherever the language switch would return to the same address.
{
  const here = document.querySelector(".masthead [name=next]")?.value.split("?")[0];
  if (here === location.pathname) history.replaceState(history.state, "", location.href);
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("print" in button.dataset) print();
  if ("preset" in button.dataset) button.form.elements.budget.value = button.dataset.preset;
  if (button.dataset.fill) {
    const field = document.getElementById(button.dataset.fill);
    field.value = button.value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (button.dataset.toggleAll) {
    const boxes = button.form.querySelectorAll(`[name=${button.dataset.toggleAll}]`);
    const on = ![...boxes].every((box) => box.checked);
    for (const box of boxes) box.checked = on;
    button.form.dispatchEvent(new Event("change"));
  }
  if (button.dataset.copy) {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // The clipboard API is missing over plain HTTP, as with --lan.
    const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    const label = button.querySelector("span");
    label.dataset.words ??= label.textContent;
    if (copied) label.textContent = button.dataset.done;
    setTimeout(() => (label.textContent = label.dataset.words), 2000);
  }
});

// The editions count in different units, so an untouched budget follows the edition.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.budget) return;
  document.cookie = `armybuilder_edition=${target.value}; path=/; max-age=34560000; samesite=lax`;
  const { budget, edition } = target.form.elements;
  const defaults = Array.from(edition, (radio) => radio.dataset.budget);
  if (defaults.includes(budget.value)) budget.value = target.dataset.budget;
});

// A file over the limit is refused here, before a slow phone has sent it all.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.most) return;
  target.setCustomValidity(target.files[0]?.size > target.dataset.most ? target.dataset.tooLarge : "");
  target.reportValidity();
});
