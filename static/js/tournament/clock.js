// Counts a round down by the server's clock, since a phone's may be off.

import { byId } from "../browser.js";

let [stated, ahead] = ["", 0];

function tick() {
  const { now } = byId("poll").dataset;
  // An answer that is shown again is older than the last one.
  if (now > stated) [stated, ahead] = [now, Date.parse(now) - Date.now()];
  const clock = byId("clock");
  if (!clock) return;
  const left = Math.ceil((Date.parse(clock.dataset.ends) - Date.now() - ahead) / 1000);
  clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
  clock.classList.toggle("over", left <= 0);
}

for (const name of ["DOMContentLoaded", "live:merged"]) addEventListener(name, tick);
setInterval(tick, 500);
