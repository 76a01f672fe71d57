// A box of one line would run a pasted list of names together, so that goes to the box for many.

import { byId } from "../browser.js";

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (event.target.id !== "player" || !text.includes("\n")) return;
  event.preventDefault();
  byId("many").open = true;
  const names = byId("names");
  names.value = `${names.value}\n${text}`.trim();
  names.focus();
  names.dispatchEvent(new Event("input", { bubbles: true }));
});
