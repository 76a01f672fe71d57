// Of the player's armies that have older cards, only one chosen to hand in offers its update.

for (const name of ["DOMContentLoaded", "change", "live:merged"]) {
  addEventListener(name, () => {
    const chosen = [...document.querySelectorAll("select[name=army]")].map(({ value }) => value);
    for (const offer of document.querySelectorAll("[data-army]")) {
      offer.hidden = !chosen.includes(offer.dataset.army);
    }
  });
}
