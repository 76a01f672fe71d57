// Keeps copies of the pages that a player needs without a signal. worker.js serves them.

(() => {
  const { release, worker, offline } = document.body.dataset;
  const PAGES = `pages ${release}`;
  let forgotten = false;
  let timer;

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!("forgets" in form.dataset) || forgotten) return;
    event.preventDefault();
    if (outbox.changes().length && !confirm(form.dataset.forgets)) return;
    forgotten = true;
    outbox.empty();
    stored.keys("draft:").forEach(stored.remove);
    for (const name of (await window.caches?.keys()) ?? []) {
      if (name.startsWith("pages ")) await caches.delete(name);
    }
    form.requestSubmit(event.submitter);
  });

  // Browsers allow a worker only on HTTPS and localhost.
  if (!worker || !navigator.serviceWorker) return;

  async function keep(path, html) {
    const copy = html.replace("<html", "<html data-copy");
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    if (!forgotten) await (await caches.open(PAGES)).put(path, new Response(copy, { headers }));
  }

  // From the page itself, since the signal may go the moment after an answer.
  function keepThisPage() {
    const root = document.documentElement.cloneNode(true);
    for (const node of root.querySelectorAll("[data-fleeting]")) node.remove();
    const region = root.querySelector("[data-live]");
    if (region) region.innerHTML = live.known();
    if (region?.dataset.sheet) region.dataset.sheet = "";
    root.querySelector("#failure").hidden = true;
    return keep(location.pathname, `<!DOCTYPE html>${root.outerHTML}`);
  }

  async function keepCompanions() {
    if (!outbox.isIdle()) return later();
    const cards = document.querySelector("[data-cards]")?.dataset.cards;
    const paths = ["/armies/", ...(cards ? [cards] : [])];
    if (!(await caches.match("/", { cacheName: PAGES })) || location.pathname === "/") paths.unshift("/");
    for (const path of paths) {
      const response = await fetch(path, { headers: { "X-Copy": "1" } }).catch(() => null);
      const isOurs = response?.ok && response.headers.get("X-Release") === release;
      const html = isOurs && (await response.text().catch(() => null)); // the signal may go midway
      if (html) await keep(path, html);
    }
  }

  function later() {
    clearTimeout(timer);
    timer = setTimeout(keepCompanions, 1000);
  }

  addEventListener("load", () => {
    // A visitor who has opened nothing worth keeping downloads nothing for it.
    if (offline !== "page" && !navigator.serviceWorker.controller) return;
    navigator.serviceWorker.register(worker).catch(() => {}); // the site works without it
    if (offline === undefined) return;
    if (offline === "page") keepThisPage();
    later();
  });
  addEventListener("live:merged", () => offline === "page" && keepThisPage());
  addEventListener("outbox:sent", () => document.querySelector("[data-poll]") || later());
  addEventListener("outbox:gone", async () => (await caches.open(PAGES)).delete(location.pathname));
})();
