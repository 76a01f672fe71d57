// Says what the outbox is doing, and holds back whatever would overtake it.

(() => {
  const status = document.getElementById("saving");
  const alert = document.getElementById("failure");
  const words = status.dataset;
  let hasSaved = false;
  let onceSaved = null;

  function warn(reason, { unsaved = false, page = "", passing = false } = {}) {
    alert.querySelector("b").hidden = !unsaved;
    alert.querySelector("span").textContent = reason || words.unreachable;
    Object.assign(alert.querySelector("a"), { href: page, hidden: !page });
    alert.toggleAttribute("data-passing", passing);
    alert.hidden = false;
  }

  function show(state, waiting = 0) {
    const text = state === "offline" && waiting ? words.waiting.replace("#", waiting) : words[state];
    status.className = state;
    if (status.textContent !== text) status.textContent = text ?? "";
  }

  alert.querySelector("button").addEventListener("click", () => (alert.hidden = true));
  addEventListener("outbox:sent", ({ detail }) => (hasSaved = detail.answer.status < 400));
  addEventListener("outbox:gone", ({ detail }) => warn(detail.reason));
  addEventListener("outbox:needs-server", () => warn(words.later, { passing: true }));
  addEventListener("outbox:unreachable", ({ detail }) => warn(detail, { passing: true }));
  addEventListener("htmx:afterOnLoad", ({ detail }) => {
    if (!detail.isError && "passing" in alert.dataset) alert.hidden = true;
  });

  addEventListener("outbox:refused", ({ detail: { reason, html, page } }) => {
    const answer = html && new DOMParser().parseFromString(html, "text/html");
    reason ??= answer.querySelector("[data-refusal], .field-error")?.textContent.trim();
    onceSaved = null;
    warn(reason, { unsaved: true, page });
  });

  addEventListener("outbox:status", ({ detail: { waiting, failing, trouble } }) => {
    if (failing) show("offline", waiting);
    else show(waiting ? "saving" : hasSaved ? "saved" : "");
    if (failing && trouble) warn(trouble, { passing: true });
    if (!failing && "passing" in alert.dataset) alert.hidden = true;
    if (!onceSaved || (waiting && !failing)) return;
    const way = onceSaved;
    onceSaved = null;
    way.click();
  });

  // Print, Share and Start battle must see the army as the player has just left it.
  document.addEventListener("click", (event) => {
    const way = event.target.closest("a[href], button");
    const posts = way?.type === "submit" && way.form?.method === "post";
    if (event.defaultPrevented || !(way?.href || posts)) return;
    if (way.form?.matches("[data-outbox], [data-forgets]")) return;
    const isBehind = outbox.changes().length > 0;
    if (posts && (!navigator.onLine || outbox.isFailing())) {
      warn(words.unreachable, { passing: true });
    } else if (isBehind && !outbox.isFailing()) {
      onceSaved = way;
      outbox.hurry();
    } else return;
    event.preventDefault();
  });

  addEventListener("online", () => status.className === "offline" && outbox.refresh());
  if ("copy" in document.documentElement.dataset && !document.querySelector("[data-live]")) {
    addEventListener("load", () => setTimeout(show, 50, "offline"));
  }
})();
