// The comparison is drawn anew as its form is filled in, and that must not disturb the form.

import "./reads.js";

const form = document.getElementById("comparison");

// An answer may be older than what the fields hold.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (name) => name !== "value",
  beforeNodeMorphed: (node) => node.nodeName !== "SELECT",
});

// An army comes from a link or from the player's own: whichever was given last.
form.addEventListener("input", ({ target }) => {
  for (const field of target.closest(".compared")?.querySelectorAll("input, select") ?? []) {
    if (field !== target) field.value = "";
  }
});

// If the page got shorter as its tables went, it would scroll.
form.addEventListener("htmx:beforeSwap", () => {
  form.style.minHeight = `${innerHeight - form.getBoundingClientRect().top}px`;
});
