// The calculator: the address follows each choice at once, and until the server has answered
// for those very choices, the page says that its card is an older one.

const form = document.getElementById("calculator");
const TYPING = 300;
const RETRY = 5000;
let timer;
let isAsked = false; // whether the latest request is for the choices as they stand

// The pack is the player's own, and no part of a design.
function design() {
  const isStated = ([name, value]) => name !== "pack" && (value || form.elements[name].ariaInvalid);
  return new URLSearchParams([...new FormData(form)].filter(isStated)).toString();
}

const keepAddress = () => history.replaceState(null, "", `?${design()}${location.hash}`);
// Back from the card's anchor returns to an address that older choices made.
addEventListener("popstate", keepAddress);

function isAsServed(field) {
  if (field.name === "pack") return true;
  if (field.options) return field.selectedOptions[0].defaultSelected;
  return field.type === "checkbox" ? field.checked === field.defaultChecked : field.value === field.defaultValue;
}

function calculate() {
  clearTimeout(timer);
  isAsked = true;
  keepAddress();
  htmx.trigger(form, "calculate");
}

function changed(delay) {
  clearTimeout(timer);
  isAsked = false;
  form.dataset.state = "waiting";
  timer = setTimeout(calculate, delay);
}

form.addEventListener("input", ({ target }) => {
  if (target.name !== "pack") changed(target.type === "text" ? TYPING : 0);
});

form.addEventListener("submit", (event) => {
  if (!event.submitter || "calculates" in event.submitter.dataset) {
    event.preventDefault();
    changed(0);
  } else keepAddress(); // for Back, if a name was typed just now
});

form.addEventListener("htmx:beforeSwap", (event) => isAsked || event.preventDefault());

function failed() {
  if (!isAsked) return;
  form.dataset.state = "failed";
  timer = setTimeout(calculate, RETRY);
}

form.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  // An error page is no answer, and nor is that of a Wi-Fi's sign-in.
  if (!isAsked || !xhr.responseText.includes('id="price"')) return failed();
  form.dataset.state = "current";
  const wrong = [...form.querySelectorAll("[data-for]")].map(({ dataset }) => dataset.for);
  for (const field of form.elements) field.ariaInvalid = wrong.includes(field.id) || null;
});

for (const name of ["htmx:sendError", "htmx:timeout"]) form.addEventListener(name, failed);
addEventListener("online", () => form.dataset.state === "failed" && calculate());

// A choice may have been made before this script came. By now, htmx has taken up the form.
addEventListener("DOMContentLoaded", () => {
  if ("posted" in form.dataset) keepAddress();
  if ([...form.querySelectorAll("input, select")].every(isAsServed)) form.dataset.state = "current";
  else changed(0);
});
