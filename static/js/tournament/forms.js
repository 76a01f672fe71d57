// What the forms of a tournament and of a league have in common.

import { byId } from "../browser.js";
import { changes } from "../live.js";

// The server takes a decision as made on what the last one left, if nobody has acted in between.
document.addEventListener("formdata", ({ formData }) => {
  const subject = (fields) => ["do", "game", "round"].map((name) => fields.get(name)).join();
  const last = changes().findLast(({ fields }) => subject(new URLSearchParams(fields)) === subject(formData));
  if (last && ["result", "plan"].includes(formData.get("do"))) formData.append("after", last.key);
});

// A form in a fold closes it, once what it sent is stored.
addEventListener("live:merged", ({ detail: command }) => {
  const form = byId(command?.control?.form);
  if (form?.matches("[data-folds]") && !form.querySelector(".field-error")) form.closest("details").open = false;
});
