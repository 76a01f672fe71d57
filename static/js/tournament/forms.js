// A form in a fold closes it, once what it sent is stored.

import { byId } from "../browser.js";

addEventListener("live:merged", ({ detail: command }) => {
  const form = byId(command?.control?.form);
  if (form?.matches("[data-folds]") && !form.querySelector(".field-error")) form.closest("details").open = false;
});
