// A result names what its page showed, and that includes the organiser's own taps that still wait.

import { byId } from "../browser.js";
import { changes } from "../live.js";

const boxesOf = (form) => [...form.querySelectorAll("[inputmode]")];
const wasOf = (box) => box.form.elements[`was-${box.name}`];
const isPlacing = ([name, value]) => name === "do" && ["result", "bye", "drop", "seat", "swap", "unpair"].includes(value);

addEventListener("live:painted", () => {
  byId("tournament").classList.toggle("waiting", changes().some(({ fields }) => fields.some(isPlacing)));
  for (const field of document.querySelectorAll("[name=was-winner]")) {
    const group = field.closest("tr")?.querySelector("[data-one-of]");
    if (group) field.value = group.querySelector("[aria-pressed=true]")?.value ?? "";
  }
});

addEventListener("live:tapped", ({ detail: button }) => {
  const boxes = button?.form?.matches("[data-points]") ? boxesOf(button.form) : [];
  if (!boxes.every(({ value }) => /^\s*\d{0,6}\s*$/.test(value))) return;
  for (const box of boxes) wasOf(box).value = box.value.trim() && Number(box.value);
});

// The server goes on showing a game whose points are being typed, though its round is over.
function nameUnsaved() {
  const isUnsaved = (form) => boxesOf(form).some((box) => box.value !== wasOf(box).value);
  const forms = [...document.querySelectorAll("[data-points]")].filter(isUnsaved);
  if (byId("typing")) byId("typing").value = forms.map(({ dataset }) => dataset.points).join(" ");
}

for (const name of ["input", "live:tapped", "live:merged"]) addEventListener(name, nameUnsaved);

addEventListener("live:merged", ({ detail: command }) => {
  const form = byId(command?.control?.form);
  if (form?.matches("[data-folds]") && !form.querySelector(".field-error")) form.closest("details").open = false;
});
