// A game's day is the phone's own, and the table says when it lacks a change that waits.

import { byId } from "./browser.js";
import { changes } from "./live.js";

document.addEventListener("formdata", ({ formData }) => {
  if (formData.get("do") !== "log" || formData.get("played_on")) return;
  const now = new Date();
  formData.set("played_on", new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10));
});

addEventListener("live:tapping", ({ detail: button }) => {
  if (button?.form?.id !== "log") return;
  // What a refusal left in the form is its default, so emptying it would bring that back.
  for (const box of button.form.querySelectorAll("input:not([type=hidden])")) box.defaultValue = "";
  for (const option of button.form.querySelectorAll("[selected]")) option.defaultSelected = false;
});

// Should a game be refused after others have been logged, its name has all that was typed.
function nameGame({ target: form }) {
  if (form.id !== "log") return;
  const fields = [...form.querySelectorAll("select, input:not([type=hidden])")].filter(({ value }) => value);
  form.dataset.name = fields.map((field) => field.selectedOptions?.[0].text ?? field.value).join(", ");
}

document.addEventListener("submit", nameGame, true);

addEventListener("live:painted", () => byId("league").classList.toggle("waiting", changes().length > 0));
