// A result names what its page showed, and that includes the organiser's own taps that still wait.

import { byId } from "../browser.js";
import { changes } from "../live.js";

const boxesOf = (form) => [...form.querySelectorAll("[inputmode]")];
const wasOf = (box) => box.form.elements[`was-${box.name}`];
const isUnsaved = (form) => boxesOf(form).some((box) => box.value.trim() !== wasOf(box).value);
const isPlacing = ([name, value]) => name === "do" && ["result", "bye", "drop", "seat", "swap", "unpair"].includes(value);

addEventListener("live:painted", () => {
  byId("tournament").classList.toggle("waiting", changes().some(({ fields }) => fields.some(isPlacing)));
  for (const field of document.querySelectorAll("[name=was-winner]")) {
    const group = field.closest("tr")?.querySelector("[data-one-of]");
    if (group) field.value = group.querySelector("[aria-pressed=true]")?.value ?? "";
  }
});

// Points that are typed go ahead of a winner tapped beside them.
function saveFirst({ submitter }) {
  const form = submitter?.closest("[data-one-of]")?.closest("tr").querySelector("[open] [data-points]");
  if (form && isUnsaved(form)) form.requestSubmit(form.querySelector("button"));
}

document.addEventListener("submit", saveFirst, true);

// Whoever says that a game was not played has no use for its half-typed points.
addEventListener("live:tapping", ({ detail: button }) => {
  const form = button?.name === "forfeit" && byId(`points-${button.form.elements.game.value}`);
  if (!form) return;
  for (const box of boxesOf(form)) box.defaultValue = wasOf(box).value;
  form.reset();
});

addEventListener("live:tapped", ({ detail: button }) => {
  const boxes = button?.form?.matches("[data-points]") ? boxesOf(button.form) : [];
  if (!boxes.every(({ value }) => /^\s*\d{0,6}\s*$/.test(value))) return;
  for (const box of boxes) wasOf(box).value = box.value.trim() && Number(box.value);
});

const unsent = new Set(); // ids of a player's reports

addEventListener("input", ({ target }) => target.form?.matches("[data-reports]") && unsent.add(target.form.id));
addEventListener("live:tapped", ({ detail: button }) => {
  if (!button?.form?.matches("[data-reports]")) return;
  unsent.delete(button.form.id);
  for (const error of button.form.querySelectorAll(".field-error")) error.remove();
});

// The server goes on showing a game whose points are being typed, though its round is over.
function nameUnsaved() {
  const forms = [...document.querySelectorAll("[data-points]")];
  for (const form of forms) byId(`unsaved-${form.dataset.points}`).hidden = !isUnsaved(form);
  const games = forms.filter(isUnsaved).map(({ dataset }) => dataset.points);
  for (const form of document.querySelectorAll("[data-reports]")) {
    if (unsent.has(form.id) || form.querySelector(".field-error")) games.push(form.dataset.reports);
  }
  if (byId("typing")) byId("typing").value = games.join(" ");
}

for (const name of ["input", "live:tapped", "live:merged"]) addEventListener(name, nameUnsaved);
