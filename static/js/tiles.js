// A battle's tiles and counts follow the marks that wait. What takes a rule to know gets a "?".

import { byId } from "./browser.js";
import { withoutUndone } from "./controls.js";
import * as live from "./live.js";
import * as outbox from "./outbox.js";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const orderOf = ({ fields }) => (new URLSearchParams(fields).get("do") ?? "").split(":");
const showFigure = (node, figure) => node && (node.textContent = node.textContent.replace(/\d+/, figure));
const doubt = (nodes) => nodes.forEach((node) => node.classList.add("doubtful"));

// Ticks made after a Next round that waits belong to that round.
function advance(content) {
  const round = content.getElementById("round");
  const next = Number(round.value) + 1;
  Object.assign(round, { value: next, textContent: next, className: "doubtful" });
  content.getElementById("next-round").value = `round::${next}`;
  for (const tick of all(".acted-mark", content)) {
    const [order, unit] = tick.value.split(":");
    tick.setAttribute("aria-checked", "false");
    tick.value = `${order}:${unit}:+${next}`;
    Object.assign(tick.dataset, { other: `${order}:${unit}:-${next}`, slot: `${order}:${unit}:${next}` });
  }
}

export function projectRounds(content, commands) {
  const taps = withoutUndone(commands).filter(({ control }) => control?.kind === "button"); // not a sheet's answers
  for (const [order, , seen] of taps.map(orderOf)) {
    const { value, dataset } = content.getElementById("round");
    if (order === "round" && seen === value && seen !== dataset.last && content.getElementById("next-round")) advance(content);
  }
}

function follow(unit, orders) {
  const [tile, card] = [byId(`tile-${unit}`), byId(`unit-${unit}`)];
  const [last] = orders.findLast(([order]) => ["dead", "gauge", "wreck", "size"].includes(order)) ?? [];
  if (!tile || !last) return;
  const [shown, speed] = [tile.querySelector("output"), tile.querySelector(".speed")];
  const mark = card.querySelector(`[id^=gauge-${unit}-][aria-current]`);
  const living = all(".men [aria-pressed=false]", card).length;
  const count = card.querySelector("[data-counter]")?.dataset.counter;
  let isGone = mark ? mark.matches("[data-ends]") : count === "0";
  if (last === "dead") isGone = !living;
  if (last === "wreck") isGone = byId(`wreck-${unit}`).ariaChecked === "true";
  // A hero's tile counts his lives, and how many he comes back with is the server's to say.
  if (last === "size" || (last === "dead" && mark && living)) doubt([shown]);
  else if (last !== "wreck") shown.value = last === "dead" ? living : (count ?? mark.textContent);
  for (const node of [tile, card]) node.classList.toggle("gone", isGone);
  doubt(all(".fact, .crew", card));
  doubt(all(".flags", tile));
  if (last === "dead") doubt(all(".crew, .flags", card.closest("section")));
  if (!speed) return;
  speed.hidden = isGone;
  if (last === "gauge" && mark?.dataset.speed) showFigure(speed, mark.dataset.speed);
  else doubt([speed]);
}

function countWaiting() {
  const count = (root) => all(".tiles [data-acts]:not(.gone) [aria-checked=false]", root).length;
  if (!document.querySelector(".acted-mark")) return;
  for (const side of all("#sides > section")) showFigure(byId(side.id.replace("side", "standing")), count(side));
  showFigure(byId("yet-to-act"), count(document));
  byId("yet-to-act")?.toggleAttribute("hidden", !count(document));
}

export function followMarks() {
  const waiting = withoutUndone(live.changes());
  const orders = waiting.map(orderOf);
  const isUnknown = outbox.isBehind(location.pathname) || waiting.some(({ control, undoes }) =>
    control?.kind === "undo" && !live.changes().some(({ key }) => key === undoes));
  if (!orders.length && !isUnknown) return;
  for (const unit of new Set(orders.map(([, who = ""]) => who.split(".")[0]))) {
    follow(unit, orders.filter(([, who = ""]) => who.split(".")[0] === unit));
  }
  countWaiting();
  if (isUnknown) doubt(all(".tiles output, .tiles .speed, .flags, .live .fact, .live .crew, #round"));
  if (isUnknown || orders.some(([order]) => ["dead", "gauge", "wreck", "size", "round"].includes(order))) {
    doubt(all("[id^=standing-], #yet-to-act, #settings td.figure"));
  }
}
