// Each kind of control: the command that it makes, and how it shows one that waits.

import { byId, randomHex, wordsOf } from "./browser.js";

/**
 * @typedef {object} Control
 * @property {keyof kinds} kind
 * @property {string} id  Of the button or field.
 * @property {string} form  Its form's id.
 * @property {boolean} [holds]  Answers leave that form alone while the command waits.
 * @property {boolean} [isFinal]  Undo passes over it.
 * @property {string} [replaces]  The key of a stored change that it takes back.
 * @property {*} [state]  What its kind needs to paint it.
 */

const disable = (button, isDisabled) =>
  isDisabled ? button.setAttribute("aria-disabled", "true") : button.removeAttribute("aria-disabled");
const stateAttribute = (button) =>
  ["aria-checked", "aria-pressed"].find((name) => button.hasAttribute(name)) ?? "aria-current";
const showBusy = ({ id }) => byId(id)?.matches(":not([data-repeat])") && byId(id).setAttribute("aria-busy", "true");
const withValue = ({ fields }, value) => [...fields.slice(0, -1), [fields.at(-1)[0], String(value)]];

// `read` gives what to add to the plain command, or null if the tap means nothing.
const kinds = {
  button: {
    read(command, button, waiting) {
      const wish = ({ url, fields }) => `${url} ${fields.filter(([name]) => name !== "key")}`;
      const isSame = (other) => wish(other) === wish(command);
      if (button?.matches("[aria-disabled=true]")) return null;
      if (!button?.matches("[data-repeat]") && withoutUndone(waiting).some(isSame)) return null;
      return button?.matches("[data-adds]") ? { fields: [...command.fields, ["key", randomHex(10)]] } : {};
    },
    // Unless the page has worked it in already, and the button now means something else.
    paint({ id }, { fields }) {
      const button = byId(id);
      if (!button?.name || fields.some(([, value]) => value === button.value)) showBusy({ id });
    },
  },

  toggle: {
    read({ name }, button) {
      const isOn = button.getAttribute(stateAttribute(button)) !== "true";
      const slot = button.dataset.slot ?? button.id;
      const state = { isOn, slot: button.dataset.slot, values: [button.dataset.other, button.value] };
      return { name: `${name} ${isOn ? "✓" : "✗"}`, slot, state };
    },
    paint({ id, state: { isOn, slot, values } }) {
      for (const button of document.querySelectorAll(slot ? `[data-slot="${slot}"]` : `[id="${id}"]`)) {
        button.setAttribute(stateAttribute(button), isOn);
        [button.value, button.dataset.other] = values;
      }
    },
  },

  choice: {
    read: (command, button) => ({ slot: button.closest("[data-one-of]").id }),
    paint({ id }) {
      const button = byId(id);
      if (!button) return;
      const [group, name] = [button.closest("[data-one-of]"), stateAttribute(button)];
      for (const other of group.querySelectorAll(`[${name}]`)) {
        if (name === "aria-current") other.removeAttribute(name);
        else other.setAttribute(name, "false");
      }
      button.setAttribute(name, "true");
      group.querySelector("output")?.replaceChildren(wordsOf(button));
    },
  },

  counter: {
    read(command, button) {
      const group = button.closest("[data-counter]");
      const { counter, least = 0, most } = group.dataset;
      const isAllowed = (count) => Number.isInteger(count) && count >= least && count <= most;
      const typed = Number(group.querySelector("input[inputmode]")?.value);
      const count = (isAllowed(typed) ? typed : Number(counter)) + Number(button.dataset.by);
      if (!isAllowed(count)) return null;
      const fields = withValue(command, button.value.replace(/-?\d+$/, count));
      return { fields, name: `${nameOf(group)}: ${count}`, slot: group.dataset.slot ?? group.id, state: count };
    },
    paint: ({ id, state }) => byId(id) && showCount(byId(id).closest("[data-counter]"), state),
  },

  undo: {
    read(command, button, waiting) {
      const { key, value } = nextToUndo(button, waiting) ?? {};
      if (!key) return null;
      return { ...(value ? { fields: withValue(command, value) } : { undoes: key }), state: key, isFinal: true };
    },
  },

  sheet: {
    read: ({ control }, button, waiting) => (waiting.some((each) => each.control?.form === control.form) ? null : { holds: true }),
    paint: showBusy,
  },

  field: {
    read(command, field) {
      const fleeting = "asks" in field.form.dataset;
      const text = field.selectedOptions?.[0].text ?? field.value;
      const givesWay = fleeting || field.tagName !== "SELECT";
      const delay = fleeting ? 250 : givesWay ? 700 : 0;
      const [name, state] = [`${command.name}: ${text.slice(0, 200)}`, fleeting ? null : field.value];
      return { name, slot: field.form.id, givesWay, delay, fleeting, holds: true, state };
    },
    paint({ id, state }) {
      if (state !== null && byId(id) && byId(id) !== document.activeElement) byId(id).value = state;
    },
  },
};

function kindOf(form, element) {
  if (element?.matches("input, select, textarea")) return "field";
  if ("asks" in form.dataset) return "sheet";
  if (element?.matches("[data-steps]")) return "undo";
  if (element?.matches("[data-by]")) return "counter";
  if (element?.closest("[data-one-of]")) return "choice";
  return element?.matches("[data-other]") ? "toggle" : "button";
}

function nameOf(element) {
  const own = element.dataset.name ?? element.getAttribute("aria-label") ?? wordsOf(element.labels?.[0] ?? element);
  const group = element.parentElement.closest("[data-name]");
  return group ? `${nameOf(group)} · ${own}` : own;
}

export function showCount(group, count) {
  const { least = 0, most } = group.dataset;
  group.dataset.counter = count;
  group.querySelector("output, input[inputmode]").value = count;
  for (const button of group.querySelectorAll("[data-by]")) {
    disable(button, count === Number(button.dataset.by < 0 ? least : most));
  }
}

// The last change that no waiting Undo or correction has claimed: one that waits, or else one that is stored.
function nextToUndo(button, waiting) {
  const claimed = waiting.map(({ undoes, control }) => undoes ?? (control?.kind === "undo" ? control.state : control?.replaces));
  const steps = button.dataset.steps.split(" ").map((step) => step.split("="));
  const unsent = waiting.filter(({ control, undoes }) => !control?.isFinal && !undoes).reverse();
  return [...unsent, ...steps.map(([value, key]) => ({ value, key }))].find(({ key }) => key && !claimed.includes(key));
}

/** @returns {import("./outbox.js").Command | null} */
export function commandOf(form, element, waiting) {
  const kind = kindOf(form, element);
  const fields = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "once"].includes(name));
  if (kind !== "field" && element?.name) fields.push([element.name, element.value]);
  const command = {
    url: new URL(element?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location).pathname,
    fields,
    name: element ? nameOf(element) : "",
    control: { kind, id: element?.id, form: form.id, isFinal: "final" in form.dataset, replaces: form.dataset.replaces },
  };
  const particular = kinds[kind].read(command, element, waiting);
  if (!particular) return null;
  const { state, holds, isFinal = command.control.isFinal, ...rest } = particular;
  return { ...command, ...rest, control: { ...command.control, state, holds, isFinal } };
}

export const withoutUndone = (waiting) => waiting.filter(({ key }) => !waiting.some(({ undoes }) => undoes === key));

export function paint(waiting) {
  const shown = withoutUndone(waiting);
  for (const command of shown) {
    const isNewest = !command.slot || command === shown.findLast(({ slot }) => slot === command.slot);
    if (isNewest) kinds[command.control?.kind]?.paint?.(command.control, command);
  }
  const undo = byId("undo");
  if (undo) disable(undo, !nextToUndo(undo, waiting.filter(({ fleeting }) => !fleeting)));
}
