// The photo of a printed card, beside the editor. It is shrunk here and sent at once, so that
// Save has only its token to carry.

import { byId, cookie, pause, storedForTab } from "./browser.js";
import * as outbox from "./outbox.js";

const SIDE = 2000; // as the server keeps it
const [form, panel, figure] = ["editor", "suggesting", "evidence"].map(byId);
const UNSENT = `card-photo:${location.pathname}${location.search}`; // so that it outlives a reload
let sending = null; // the request for the picture on show, until the server has it
let decoding = 0;
let heldSave = null;

const isOnItsWay = () => Boolean(decoding || sending);
const isAwaited = () => isOnItsWay() && byId("suggest").checked;
const token = () => form.elements.photo;
const image = () => figure.querySelector("img");
const tellEditor = () => form.dispatchEvent(new Event("input"));
const say = (words) => (figure.querySelector("[role=status]").textContent = words);
const complain = (words) => Object.assign(byId("photo-error"), { textContent: words, hidden: !words });

function drawn(picture, isTurned) {
  const scale = Math.min(1, SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = isTurned ? [height, width] : [width, height];
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (isTurned) pen.setTransform(0, 1, -1, 0, height, 0);
  pen.drawImage(picture, 0, 0, width, height);
  return canvas;
}

async function take(source, isTurned = false) {
  decoding++;
  const picture = await Promise.resolve(source).then(createImageBitmap).catch(() => null);
  decoding--;
  complain(picture ? "" : panel.dataset.unreadable);
  if (!picture) {
    dropSave();
    return tellEditor();
  }
  const canvas = drawn(picture, isTurned);
  sending?.abort();
  const own = (sending = new AbortController());
  image().src = canvas.toDataURL("image/jpeg", 0.85);
  storedForTab.set(UNSENT, image().src);
  figure.hidden = false;
  say(panel.dataset.sending);
  const body = new FormData();
  body.set("photo", await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85)));
  while (!own.signal.aborted && !(await isAnswered(body, own.signal))) {
    if (!own.signal.aborted) say(panel.dataset.waiting);
    await pause(2000);
  }
}

// The editor then keeps a draft for it; or makes a Save that is under way again, to wait for it.
function takeNew(source, isTurned) {
  const taken = take(source, isTurned);
  tellEditor();
  return taken;
}

async function isAnswered(body, signal) {
  try {
    await outbox.hurry(); // two first changes at once would make two guests of a newcomer
    const headers = { "HX-Request": "true", "X-CSRFToken": cookie("csrftoken") };
    const response = await fetch(panel.dataset.upload, { method: "POST", body, headers, signal });
    const text = await response.text();
    if (!response.headers.has("X-Release") || response.status === 429 || response.status >= 500) return false;
    if (response.ok) settle(text);
    else remove(text);
    return true;
  } catch {
    return false;
  }
}

function settle(value) {
  token().value = value;
  storedForTab.remove(UNSENT);
  sending = null;
  say("");
  tellEditor();
  releaseSave();
}

function releaseSave() {
  const held = heldSave;
  heldSave = null;
  if (held) form.requestSubmit(held.isConnected ? held : null);
}

// It was meant to go with the photo.
function dropSave() {
  heldSave = null;
  byId("save").removeAttribute("aria-busy");
}

function remove(why) {
  sending?.abort();
  dropSave();
  figure.hidden = true;
  complain(why);
  settle("");
  if (why) byId("photo-error").scrollIntoView({ block: "center" });
}

function restore() {
  if (isOnItsWay()) return;
  if (storedForTab.get(UNSENT)) {
    const unsent = Object.assign(new Image(), { src: storedForTab.get(UNSENT) });
    return take(unsent.decode().then(() => unsent));
  }
  figure.hidden = !token().value;
  if (token().value) image().src = panel.dataset.stored.replace("TOKEN", token().value);
}

if (panel) {
  for (const chooser of panel.querySelectorAll("[type=file]")) {
    chooser.removeAttribute("name"); // or the file would go with every preview
    const takeChosen = () => chooser.files[0] && takeNew(chooser.files[0]).finally(() => (chooser.value = ""));
    chooser.addEventListener("change", takeChosen);
    takeChosen(); // one that was chosen before this script arrived
  }
  byId("suggest").addEventListener("change", () => {
    tellEditor();
    releaseSave();
  });
  const turn = () => takeNew(image(), true);
  byId("turn-photo").addEventListener("click", () => image().decode().then(turn, () => {}));
  byId("remove-photo").addEventListener("click", () => remove(""));
  image().addEventListener("error", () => say(panel.dataset.gone));
  addEventListener("editor:restored", restore);
  // With no draft restored by now, it belongs to a card that was saved or discarded.
  addEventListener("DOMContentLoaded", () => isOnItsWay() || storedForTab.remove(UNSENT));
  addEventListener("beforeunload", (event) => isOnItsWay() && event.preventDefault());

  const holdSave = (event) => {
    if (event.target !== form || !isOnItsWay()) return;
    if (!isAwaited()) return remove("");
    event.preventDefault();
    event.stopPropagation();
    heldSave = event.submitter ?? byId("save");
    byId("save").setAttribute("aria-busy", "true");
  };
  document.addEventListener("submit", holdSave, true);
  outbox.page.holds = ({ draft, page }) => Boolean(draft) && page === location.pathname && isAwaited();
}
