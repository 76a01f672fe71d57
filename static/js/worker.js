// The service worker. RELEASE, FILES and NO_SIGNAL come from /sw.js, which imports this.

const STATIC = `static ${RELEASE}`;
const PAGES = `pages ${RELEASE}`;
const PATIENCE = 4000; // then a copy is better than waiting
const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

const fresh = (path) => fetch(path, { headers: { "X-Copy": "1" } });

// A new release fetches anew every page that the old one kept, before it takes over.
async function install() {
  const [files, pages] = [await caches.open(STATIC), await caches.open(PAGES)];
  await files.addAll(FILES);
  await files.put(NO_SIGNAL, await fresh(NO_SIGNAL));
  for (const name of await caches.keys()) {
    if (!name.startsWith("pages ") || name === PAGES) continue;
    for (const { url } of await (await caches.open(name)).keys()) {
      const response = await fresh(url);
      if (!response.ok) continue;
      await pages.put(url, new Response((await response.text()).replace("<html", "<html data-copy")));
    }
  }
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== STATIC && name !== PAGES) await caches.delete(name);
  }
  await clients.claim();
}

async function page(request) {
  const { pathname } = new URL(request.url);
  const pages = await caches.open(PAGES);
  const copy = request.method === "GET" && (await pages.match(pathname));
  const answer = fetch(request).then(async (response) => {
    if (response.status === 404) await pages.delete(pathname);
    if (copy && response.status >= 502) throw new Error("the site is down");
    return response;
  });
  const tooSlow = new Promise((_, reject) => copy && setTimeout(reject, PATIENCE));
  return Promise.race([answer, tooSlow]).catch(async () => {
    const { body } = copy || (await caches.match(NO_SIGNAL, { ignoreVary: true }));
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY };
    return new Response(body, { headers, status: copy ? 200 : 503 });
  });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && pathname.endsWith("/")) event.respondWith(page(request));
  else if (FILES.includes(pathname)) {
    event.respondWith(caches.match(pathname, { ignoreVary: true }).then((file) => file ?? fetch(request)));
  }
});
