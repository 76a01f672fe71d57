// The card editor: row buttons take turns, an answer spares what was typed while it travelled,
// the draft outlives the page, and Save goes through the outbox.

import { announce, randomHex, stored } from "./browser.js";
import * as outbox from "./outbox.js";

const form = document.getElementById("editor");
// A card has one draft, whatever edition and kind it is shown in.
const subject = new URL(location);
for (const name of ["edition", "kind", "price_only"]) subject.searchParams.delete(name);
const DRAFT = `draft:${subject.pathname}${subject.search}`;
const LATE = `${DRAFT}#late`; // it was typed in after the form had gone with a switch
const SLOT = `${DRAFT}#${randomHex(8)}`; // tabs share the draft and the outbox, but not a Save
let isTouched = false;
let isLeaving = false;
let warnedAt = -Infinity;
let hasSwitched = false;
const typedMeanwhile = new Set(); // while the server fills in a restored draft
let turn = Promise.resolve();
let retyped = new Set();

// Not hx-sync: its queue stalls at a button that has gone, as after a double tap on Remove.
form.addEventListener("htmx:confirm", (event) => {
  const { elt, etc, issueRequest } = event.detail;
  if (!elt.matches("button")) return;
  event.preventDefault();
  etc.returnPromise = true;
  turn = turn.then(() => issueRequest(true)).catch(() => {}); // reads.js shows the failure
});

form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== form) return;
  const [sent, now] = [detail.requestConfig.formData, new FormData(form)];
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
  retyped = new Set(fields.filter(({ name }) => sent.get(name) !== now.get(name)));
});

Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !(node.tagName === "TEXTAREA" && retyped.has(node));
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node, change) => {
  if (name === "open") return change !== "remove";
  const isState = ["value", "checked", "selected"].includes(name);
  return !(isState && retyped.has(node.closest("select") ?? node));
};

// The preview that came with the rows knows nothing of the newer text.
form.addEventListener("htmx:afterSettle", () => {
  if (retyped.size) form.dispatchEvent(new Event("input"));
  retyped.clear();
});

const fields = () => [...new FormData(form)].filter(([name]) => !/^(csrf|once$)/.test(name));
const isSaving = () => outbox.here().some(({ slot }) => slot === SLOT);

function keepDraft() {
  isTouched = true;
  stored.set(DRAFT, fields());
  if (hasSwitched) stored.set(LATE, true);
  else stored.remove(LATE);
}

form.addEventListener("input", ({ target }) => {
  if (target !== form) typedMeanwhile.add(target);
  warnedAt = -Infinity;
  if (isSaving()) save();
  else keepDraft();
});
form.addEventListener("htmx:afterSettle", ({ detail }) => detail.target === form && keepDraft());

function save() {
  form.elements.card.value ||= randomHex(32); // so that saving again makes no second card
  keepDraft();
  const url = form.getAttribute("action");
  const name = form.querySelector("#save").textContent.trim();
  outbox.add({ url, name, fields: [...fields(), ["do", "save"]], slot: SLOT, givesWay: true, draft: DRAFT });
}

addEventListener("outbox:status", () => {
  const button = form.querySelector("#save");
  if (isSaving() || isLeaving) button.setAttribute("aria-busy", "true");
  else button.removeAttribute("aria-busy");
});

form.addEventListener("submit", (event) => {
  const isSwitch = event.submitter?.value === "switch";
  hasSwitched = isSwitch && isTouched && !isSaving();
  if (hasSwitched) return stored.remove(LATE);
  event.preventDefault();
  if (isSaving()) return;
  // An empty form must not become a draft.
  if (isSwitch) location.assign(event.submitter.formAction);
  else if (event.timeStamp - warnedAt > 800) save(); // a double tap must not accept a warning unread
});

outbox.page.answered = ({ text, redirect }, command) => {
  if (isSaving()) return;
  // Another page's Save, as from before a reload, shows here only if nothing has been typed since.
  if (!command.fleeting && command.slot !== SLOT) {
    if (isTouched) return keepDraft();
    if (outbox.here().length) return;
  }
  isLeaving = Boolean(redirect);
  if (redirect) return location.assign(redirect);
  const newer = command.fleeting ? [...typedMeanwhile] : [];
  const states = newer.map(({ name, value, checked }) => ({ name, value, checked }));
  const [focused, base] = [document.activeElement, form.elements.base.value];
  Idiomorph.morph(form, text.trim());
  if (!command.fleeting && form.elements.base.value !== base) warnedAt = performance.now();
  htmx.process(form);
  for (const state of states) {
    const isSame = (field) => field.name === state.name && (field.type !== "checkbox" || field.value === state.value);
    const field = [...form.elements].find(isSame);
    if (field) Object.assign(field, state);
    if (!focused.isConnected && focused.name === state.name) field?.focus();
  }
  if (states.length) form.dispatchEvent(new Event("input"));
  else keepDraft();
  form.querySelector("[autofocus], [role=alert]")?.scrollIntoView({ block: "center" });
};

// The fields that this page has are filled at once; the server then supplies any other rows.
function restore(draft, newer) {
  const values = new URLSearchParams(draft);
  values.delete("card"); // the tab that typed it may yet save it, as a card of its own
  for (const { name, value } of newer) if (values.has(name)) values.set(name, value);
  stored.set(DRAFT, [...values]);
  isTouched = true;
  for (const field of [...form.elements].filter((each) => each.matches("input[name], select[name], textarea"))) {
    if (field.type === "checkbox") field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
  document.getElementById("draft").hidden = false;
  announce("editor:restored");
  outbox.add({ url: form.getAttribute("action"), fields: [...values, ["do", "show"]], fleeting: true });
}

document.querySelector("#draft button").addEventListener("click", () => {
  stored.remove(DRAFT);
  location.replace(form.getAttribute("action"));
});

// What was tapped or typed before this script arrived is newer than the draft, unless Back brought it.
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const boxes = isNewVisit ? [...form.querySelectorAll("input:not([type=checkbox]), textarea")] : [];
const typed = boxes.filter(({ value, defaultValue }) => value !== defaultValue);
// Earlier releases kept a draft for each address.
const FORMER = `draft:${location.pathname}${location.search}`;
if (!outbox.here().length) {
  if (!stored.get(DRAFT) && stored.get(FORMER) && stored.set(DRAFT, stored.get(FORMER))) stored.remove(FORMER);
  const isPosted = isNewVisit && "posted" in form.dataset;
  if (stored.get(DRAFT) && (!isPosted || stored.get(LATE))) restore(stored.get(DRAFT), typed);
  else if (isPosted || typed.length) keepDraft();
}
