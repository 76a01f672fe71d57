// Of the player's armies that have older cards, only one chosen to hand in offers its update.

const chosen = new Map(); // an answer would put each list back to its first army

function offerUpdates({ type }) {
  for (const list of document.querySelectorAll("select[name=army]")) {
    const before = [...list.options].find(({ value }) => value === chosen.get(list.id));
    if (before && type === "live:merged") before.selected = true;
    chosen.set(list.id, list.value);
  }
  for (const offer of document.querySelectorAll("[data-army]")) {
    offer.hidden = ![...chosen.values()].includes(offer.dataset.army);
  }
}

for (const name of ["DOMContentLoaded", "change", "live:merged"]) addEventListener(name, offerUpdates);
