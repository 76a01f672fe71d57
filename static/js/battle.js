// An order's sheet takes the keyboard when it opens, and Escape closes it. The view follows the turn.

import * as live from "./live.js";
import * as outbox from "./outbox.js";
import { followMarks, orderOf, projectRounds } from "./tiles.js";

let sheet = null;
let over = Boolean(document.getElementById("result"));

const turn = () => document.querySelector(".side-tab.turn input");
let lastTurn = turn()?.value;
const closeCard = () => document.querySelector(".live:target") && location.replace("#board");

const isEarlyTick = (command) => {
  const [order, , mark] = orderOf(command);
  return order === "acted" && mark.slice(1) !== document.getElementById("round").value;
};

// Orders given without a signal ask their questions in turn, and what was done after them waits.
outbox.page.holds = (command) =>
  command.page === location.pathname &&
  command.control?.form !== "order" &&
  document.querySelector("#order:not(:has([data-refusal]))") &&
  (outbox.isOverdue(command) || live.changes().some((each) => each.at <= command.at && isEarlyTick(each)));

// The other phone may answer, finish or drop an attack whose sheet is open here.
function closeIfOvertaken() {
  const open = document.getElementById("order");
  const seen = open?.elements.seen?.value;
  const isAnswered = live.changes().some(({ control }) => control?.form === "order");
  if (seen && !isAnswered && !document.querySelector(`.resume[data-seen="${CSS.escape(seen)}"]`)) open.remove();
}

const isRound = (command) => orderOf(command)[0] === "round";
Object.assign(live.page, { project: projectRounds, redraws: isRound, explains: isRound });
addEventListener("live:painted", followMarks);

addEventListener("live:merged", ({ detail: command }) => {
  if (/^(done|acted)-/.test(command?.control?.id)) closeCard();
  // The view follows the turn, but leaves an open card alone.
  if (turn() && turn().value !== lastTurn && !document.querySelector(".live:target")) {
    turn().checked = true;
    lastTurn = turn().value;
  }
  closeIfOvertaken();
  const shown = document.getElementById("order");
  if (shown !== sheet) shown?.focus({ preventScroll: true });
  sheet = shown;
  if (command && !command.fleeting) shown?.querySelector(".field-error")?.parentElement.scrollIntoView({ block: "nearest" });
  const result = document.getElementById("result");
  if (result && !over) closeCard(), scrollTo(0, 0);
  over = Boolean(result);
});

// A reload keeps the open card's address, but not its place among the others.
addEventListener("load", () => document.querySelector(".live:target")?.scrollIntoView({ block: "nearest" }));

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.getElementById("cancel")?.click();
});

// A league files a finished battle under the phone's own day.
document.addEventListener("formdata", ({ formData }) => formData.has("zone") && formData.set("zone", new Date().getTimezoneOffset()));
