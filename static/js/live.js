// A page whose forms go through the outbox. It shows the server's last answer, and over that
// whatever is still waiting. docs/architecture.md lists the attributes that it reads.

import { announce, byId, keptAt, parsed } from "./browser.js";
import { commandOf, paint } from "./controls.js";
import { keepThisPage } from "./offline.js";
import * as outbox from "./outbox.js";
import { warn, words } from "./status.js";

const FIELDS = "input:not([type=hidden]), select, option, textarea";
const region = document.querySelector("[data-live]");
const viewForm = () => document.querySelector("form[data-view]");
const unsettled = new Set(); // ids of forms that hold a mistake, or text not yet sent
let known = lasting(parsed(region.innerHTML));
let typedIn = null;
let isGone = false;
let unexplained = null; // what to say of the last tap, should the signal turn out to be gone

// A page may work waiting commands into an answer before it is shown, and have taps redraw it.
export const page = { project() {}, redraws: () => false, explains: () => false };
export const changes = () => outbox.here().filter(({ fleeting }) => !fleeting);

function lasting(content) {
  for (const node of content.querySelectorAll("[data-fleeting]")) node.remove();
  for (const node of content.querySelectorAll("[data-version]")) node.replaceChildren();
  return content;
}

// An answer leaves a part empty if the page has its version. Markup says nothing of what was typed.
const isUnchanged = (node, next) =>
  (next.matches?.("[data-version]") && !next.firstElementChild) ||
  (node.isEqualNode(next) && !(node.matches?.(FIELDS) || node.querySelector?.(FIELDS)));

function merge(answer, command) {
  const [content, focused] = [answer.cloneNode(true), document.activeElement];
  page.project(content, changes());
  const undone = changes().map(({ undoes }) => undoes);
  const holding = outbox.here().filter(({ key, control }) => control?.holds && !undone.includes(key));
  const held = new Set([...unsettled, ...holding.map(({ control }) => control.form)]);
  // A search may be newer than the answer. A poll's version never is, and must match the page.
  if (outbox.isStale() && !("poll" in region.dataset)) held.add(viewForm()?.id);
  const isHeld = (node) => node.matches?.("[data-keep]") || (node.id && held.has(node.id));
  // A sheet of questions belongs to its own answers.
  const isSpared = (node) => node.matches?.("[data-asks]") && node.id !== command?.control?.form;
  Idiomorph.morph(region, content.childNodes, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node, next) => !isHeld(node) && !isUnchanged(node, next),
      beforeNodeAdded: (node) => !(node.matches?.("[data-asks]") && command?.fleeting),
      beforeNodeRemoved: (node) => !isSpared(node) && (Boolean(command) || !node.matches?.("[data-lingers]")),
      beforeAttributeUpdated: (name, node, change) =>
        !(name === "value" && node === typedIn && node === focused && node.tagName !== "SELECT") &&
        !(name === "open" && change === "remove"),
    },
  });
  repaint();
  if (document.activeElement === document.body && focused !== document.body) {
    (byId(focused.id) ?? byId("undo"))?.focus({ preventScroll: true });
  }
  announce("live:merged", command);
}

function repaint() {
  paint(outbox.here());
  announce("live:painted");
}

export const redraw = () => merge(known);

function explain() {
  if (!unexplained || !(outbox.isFailing() || !navigator.onLine)) return;
  warn(unexplained);
  unexplained = null;
}

function queue(command) {
  outbox.add(command);
  if (command.control.kind === "undo" || page.redraws(command)) redraw();
  else repaint();
  unexplained = command.control.kind === "button" && !page.explains(command) && words.later;
  explain();
}

function tap(form, button) {
  if (button?.matches("[data-closes]")) return close(form);
  if ("saves" in form.dataset && !button?.name) return outbox.hurry();
  const command = commandOf(form, button, changes());
  if (!command) return;
  if (command.control.kind === "sheet") outbox.withdraw(form.id); // a preview is of no use now
  if (unsettled.delete(form.id)) command.control.holds = true;
  // A button that sets a field's value outranks a mistake typed in it.
  for (const id of unsettled) {
    const mistaken = byId(id);
    if (!mistaken || mistaken.contains(button) || mistaken.elements[button?.name]?.type === "text") unsettled.delete(id);
  }
  typedIn = null;
  if ("clears" in form.dataset) form.reset();
  announce("live:tapping", button);
  queue(command);
  announce("live:tapped", button);
}

function close(sheet) {
  outbox.withdraw(sheet.id);
  sheet.remove();
  outbox.hurry(); // whatever it held back
}

function type(field, form) {
  typedIn = field;
  if ("view" in form.dataset) {
    if (form.elements.page) form.elements.page.value = 1;
    unexplained = "inAddress" in form.dataset && words.needs.replace("#", field.getAttribute("aria-label"));
    outbox.refresh(200);
  } else if (!("saves" in form.dataset)) {
    if ("outbox" in form.dataset) unsettled.add(form.id);
  } else if (!changes().some(({ control }) => control?.kind === "sheet" && control.form === form.id)) {
    queue(commandOf(form, field));
  }
}

function answered({ content, redirect }, command) {
  const form = command?.control?.form;
  if (redirect) return outbox.refresh();
  if (!content || (command?.fleeting && outbox.here().some(({ control }) => control?.form === form))) return;
  if (command?.control?.holds) unsettled.delete(form);
  const hasMistake = content.querySelector(".field-error:not([data-fleeting] *)");
  if (!hasMistake) known = lasting(content.cloneNode(true));
  merge(content, command);
  if (hasMistake && byId(form)?.querySelector(".field-error")) unsettled.add(form);
  if (viewForm()?.matches("[data-in-address]")) history.replaceState(null, "", `?${outbox.page.view()}`);
  if (!hasMistake) return keepThisPage(known);
}

function dropped(command) {
  typedIn = null;
  unsettled.delete(command.control?.form);
  merge(known, command);
}

Object.assign(outbox.page, { view: () => (isGone ? null : outbox.viewIn(document)), answered, dropped });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("view" in form.dataset) outbox.refresh();
  else if ("outbox" in form.dataset) tap(form, event.submitter);
  else return;
  event.preventDefault();
});
document.addEventListener("input", ({ target }) => target.form && type(target, target.form));
document.addEventListener("reset", ({ target }) => unsettled.delete(target.id));
addEventListener("outbox:gone", () => (isGone = true));
addEventListener("outbox:shared", redraw);
addEventListener("outbox:status", () => (outbox.isIdle() ? (unexplained = null) : explain()));

// By now the page's own script has filled in `page`.
addEventListener("DOMContentLoaded", () => {
  if (changes().length || outbox.isBehind(location.pathname)) redraw();
  else repaint();
  if (keptAt !== undefined || outbox.isBehind(location.pathname)) outbox.refresh();
  else keepThisPage(known);
});
if ("poll" in region.dataset) setInterval(() => !document.hidden && outbox.isIdle() && outbox.refresh(), 2000);
