// Carries every change to the server: in order, once, and through reloads and lost signal.
//
// A command is {url, fields}, with its values as they were at the tap. It may also have:
//   slot      a newer command with the same slot replaces it while it waits
//   delay     how long to wait for such a newer one
//   fleeting  it only asks a question, so it is neither stored nor counted
//   draft     a key in localStorage that can go once it is saved
//   undoes    the key of an earlier command
// A page that shows the answers fills in `outbox.page`.

const outbox = (() => {
  const PREFIX = "outbox:";
  const TIMEOUT = 15_000;
  const { release } = document.body.dataset;
  const page = { view: () => null, answered() {}, dropped() {} };
  const load = () => stored.keys(PREFIX).map(stored.get);
  const waiting = load().sort((one, other) => one.at - other.at);
  let sending, looking, timer, busy, stale, outdated;
  let failures = 0;
  let trouble = "";

  const isHere = (command) => command.page === location.pathname;
  const changes = () => waiting.filter((command) => !command.fleeting);
  const announce = (name, detail) => dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

  function report() {
    announce("status", { waiting: changes().length, failing: failures > 0, trouble });
  }

  function forget(command) {
    if (waiting.includes(command)) waiting.splice(waiting.indexOf(command), 1);
    stored.remove(PREFIX + command.key);
  }

  function withdraw(slot) {
    const isSpare = (each) => each !== sending && !waiting.some(({ undoes }) => undoes === each.key);
    const elsewhere = load().filter((each) => !waiting.some(({ key }) => key === each.key));
    const all = [...waiting, ...elsewhere];
    all.filter((each) => each.slot === slot && isHere(each) && isSpare(each)).forEach(forget);
  }

  function add(wish) {
    const at = Math.max(Date.now(), (waiting.at(-1)?.at ?? 0) + 1);
    const command = { key: freshMark(), page: location.pathname, at, ...wish };
    if (command.slot) withdraw(command.slot);
    command.isStored = !command.fleeting && stored.set(PREFIX + command.key, command);
    waiting.push(command);
    looking?.abort();
    report();
    runIn(command.delay ?? 0);
  }

  function runIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  }

  async function run() {
    if (busy) return;
    busy = true;
    try {
      while (waiting.length || stale) {
        const [next, later] = waiting;
        const pause = next?.delay && !later && !stale ? next.at + next.delay - Date.now() : 0;
        if (pause > 0) return runIn(Math.min(pause, (next.delay /= 2)));
        await (next ? send(next) : look());
      }
      if (outdated) location.reload();
    } catch (error) {
      if (!(error instanceof NotNow)) throw error;
      [failures, trouble] = [failures + 1, error.message];
      runIn(Math.min(500 * 2 ** failures, 8000));
    } finally {
      busy = sending = null;
      report();
    }
  }

  class NotNow extends Error {}

  async function request(url, options, stop = new AbortController()) {
    const deadline = setTimeout(() => stop.abort(), TIMEOUT);
    const headers = { "HX-Request": "true", ...options.headers };
    try {
      const response = await fetch(url, { ...options, headers, signal: stop.signal });
      const text = await response.text();
      const theirs = response.headers.get("X-Release");
      if (!theirs) throw new Error("a proxy or a Wi-Fi portal answered");
      outdated ||= theirs !== release;
      return { status: response.status, text, redirect: response.headers.get("HX-Redirect") };
    } catch {
      throw new NotNow();
    } finally {
      clearTimeout(deadline);
    }
  }

  function post(command, options) {
    const view = isHere(command) && page.view();
    const token = document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1]; // signing in changes it
    const headers = { "Idempotency-Key": command.key, "X-CSRFToken": token };
    const body = new URLSearchParams(command.fields);
    if (command.undoes) body.set("undoes", command.undoes);
    const url = view ? `${command.url}?${view}` : command.url;
    return request(url, { method: "POST", headers, body, ...options });
  }

  async function send(command) {
    // Another tab has sent it, or the player has signed out.
    if (command.isStored !== false && !stored.get(PREFIX + command.key)) {
      forget(command);
      return void (stale = true);
    }
    sending = command;
    const answer = await post(command);
    const isOurFault = answer.status === 500 && (command.faults = (command.faults ?? 0) + 1) > 2;
    if (answer.status === 429 || (answer.status >= 500 && !isOurFault)) throw new NotNow(answer.text);
    failures = 0;
    await fingerUp();
    forget(command);
    sending = null;
    if (answer.redirect && !waiting.some(({ draft }) => draft === command.draft)) stored.remove(command.draft);
    announce("sent", { command, answer });
    if (answer.status >= 400 && answer.status !== 422) {
      announce("refused", { reason: answer.text });
      page.dropped(command);
    } else if (!isHere(command)) {
      if (answer.status === 422) announce("refused", { html: answer.text, page: command.draft ? command.url : command.page });
      stale = true;
    } else if (!outdated || answer.redirect) {
      page.answered(answer, command);
    }
    report();
  }

  async function look() {
    const view = page.view();
    stale = false;
    if (view === null) return;
    looking = new AbortController();
    try {
      const answer = await request(`${location.pathname}?${view}`, {}, looking);
      if (answer.status >= 500) throw new NotNow(answer.text);
      failures = 0;
      await fingerUp();
      if (answer.status >= 400) announce("gone", { reason: answer.text });
      else if (answer.status === 200 && !outdated) page.answered(answer);
    } catch (error) {
      stale = true;
      if (!(looking.signal.aborted && waiting.length)) throw error; // a tap goes first
    } finally {
      looking = null;
    }
  }

  function hurry() {
    for (const command of waiting) command.delay = 0;
    runIn(0);
  }

  addEventListener("online", hurry);
  addEventListener("DOMContentLoaded", hurry);
  document.addEventListener("visibilitychange", hurry);
  addEventListener("pagehide", () => {
    if (changes().length) post(changes()[0], { keepalive: true }).catch(() => {});
  });
  addEventListener("beforeunload", (event) => {
    if (changes().some((command) => command.isStored === false)) event.preventDefault();
  });

  return {
    page,
    add,
    withdraw,
    hurry,
    changes,
    here: () => waiting.filter(isHere),
    isStale: () => stale,
    isFailing: () => failures > 0,
    isIdle: () => !busy && !waiting.length && !stale,
    empty: () => [...waiting, ...load()].forEach(forget),
    refresh(delay = 0) {
      stale = true;
      runIn(delay);
    },
  };
})();
