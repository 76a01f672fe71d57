// The screen stays on while a battle lasts.

let lock = null; // a promise of it, or of nothing if it was refused

const isWanted = () => !document.hidden && !document.getElementById("result");

async function take() {
  try {
    const granted = await navigator.wakeLock.request("screen");
    granted.addEventListener("release", () => (lock = null)); // as whenever the page is hidden
    return granted;
  } catch {
    lock = null; // Safari wants a tap first, and any browser may be saving its battery
  }
}

async function follow() {
  if (!navigator.wakeLock) return;
  if (isWanted()) lock ??= take();
  else (await lock)?.release();
}

for (const name of ["click", "visibilitychange"]) document.addEventListener(name, follow);
addEventListener("live:merged", follow);
follow();
