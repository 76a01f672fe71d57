// Carries every change to the server: in order, once, and through reloads and lost signal.

import { checkAccount, hasSignedOut, isOwnerHere, owner, signedIn } from "./account.js";
import { announce, cookie, keptAt, parsed, pause, randomHex, stored, wordsOf } from "./browser.js";
import * as copies from "./copies.js";
import { fingerUp } from "./site.js";

/**
 * @typedef {object} Command  One change. It is stored as JSON, so later releases must send it too.
 * @property {string} url
 * @property {string[][]} fields  As they were at the tap.
 * @property {string} name  What to call it if it must be dropped.
 * @property {string} [undoes]  The key of a command that it takes back.
 * @property {string} [slot]  What it sets. Of several with one slot, the newest shows.
 * @property {boolean} [givesWay]  The next command replaces it, if that has its slot. Typing does; a tap
 *   never, since Undo takes back each.
 * @property {number} [delay]  How long to wait for that next one, in milliseconds.
 * @property {boolean} [fleeting]  It only asks a question, so it is neither stored nor counted.
 * @property {string} [draft]  A key in localStorage that can go once it is saved.
 * @property {import("./controls.js").Control} [control]  What shows it while it waits.
 *
 * `add` gives it these:
 * @property {string} key  Its idempotency key.
 * @property {number} at
 * @property {string} page  The path where it was made.
 * @property {string} title  Of that page.
 * @property {string} account  It is sent only as this account. A guest's has none.
 */

const PREFIX = "outbox:";
const LANDED = "seen:landed:"; // when a page's last command was answered
const TIMEOUT = 15_000;

/** @type {Command[]} */
let waiting = [];
const unstored = new WeakSet();
const overdue = new WeakSet(); // it has outlasted a signal or its page
const sentElsewhere = new WeakSet(); // by another tab; it shows until an answer includes it
const answered = new Set(); // keys
let shownAt = Number(keptAt ?? Date.now() - performance.now());
let sending, looking, timer, running, stale, outdated;
let [failures, faults, trouble] = [0, 0, ""];

// A page that shows answers fills this in.
export const page = { view: () => null, answered() {}, dropped() {}, holds: () => false };

const isHere = (command) => command.page === location.pathname;
const isOurs = (command) => !command.account || command.account === signedIn();
const isChange = (command) => !command.fleeting && !sentElsewhere.has(command);
const canGo = (command) => isOurs(command) && !sentElsewhere.has(command) && !page.holds(command);
const report = () => announce("outbox:status", { failing: failures > 0, trouble });

export const changes = () => waiting.filter(isChange).filter(isOurs);
export const lockedOut = () => waiting.filter((command) => isChange(command) && !isOurs(command));
export const here = (account = owner()) => waiting.filter((each) => isHere(each) && (each.account || account) === account);
export const isOverdue = (command) => overdue.has(command);
export const isStale = () => stale || Boolean(looking); // until the answer is here
export const isFailing = () => failures > 0;
export const isIdle = () => !running && !stale && !waiting.some(canGo);
export const asOf = () => shownAt;
// Whether a change to that page has reached the server since this one last heard from it.
export function isBehind(path) {
  const landedAt = stored.get(LANDED + path);
  return landedAt > shownAt && landedAt <= Date.now(); // the clock may have been put back
}

// Tabs share the stored commands.
function sync() {
  const kept = new Map(stored.keys(PREFIX).map((key) => [key.slice(PREFIX.length), stored.get(key)]));
  for (const command of waiting) {
    if (kept.delete(command.key) || !isChange(command) || unstored.has(command)) continue;
    sentElsewhere.add(command);
    stale = true;
  }
  waiting.push(...[...kept.values()].filter((command) => command && !answered.has(command.key)));
  waiting.sort((one, other) => one.at - other.at);
  for (const command of waiting.filter((each) => !each.account && isChange(each) && signedIn())) {
    command.account = signedIn();
    stored.set(PREFIX + command.key, command);
  }
}

export function forget(command) {
  waiting = waiting.filter((each) => each !== command);
  stored.remove(PREFIX + command.key);
}

export function withdraw(slot) {
  const isSpare = (each) => each !== sending && !waiting.some(({ undoes }) => undoes === each.key);
  here()
    .filter((each) => each.slot === slot && isSpare(each))
    .forEach(forget);
}

// Only from the end: a command in between, such as a copy, may rest on an earlier one.
function makeWayFor({ slot }) {
  for (const each of here().reverse()) {
    if (!each.givesWay || each.slot !== slot || each === sending) return;
    forget(each);
  }
}

export function add(wish) {
  if (hasSignedOut()) return location.replace("/");
  sync();
  const command = {
    ...wish,
    key: `k${randomHex(31)}`,
    at: Math.max(Date.now(), (waiting.at(-1)?.at ?? 0) + 1),
    page: location.pathname,
    title: document.title.replace(/ · [^·]*$/, ""),
    account: owner(),
  };
  makeWayFor(command);
  if (!command.fleeting && !stored.set(PREFIX + command.key, command)) unstored.add(command);
  waiting.push(command);
  looking?.abort();
  report();
  runIn(command.delay ?? 0);
}

function runIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(run, delay);
}

const run = () => (running ??= sendAll().finally(() => ((running = sending = null), report())));

async function sendAll() {
  try {
    for (sync(); waiting.some(canGo) || stale; sync()) {
      const [next, later] = waiting.filter(canGo);
      const dueIn = next?.delay && !later && !stale ? next.at + next.delay - Date.now() : 0;
      if (dueIn > 0) return runIn(Math.min(dueIn, (next.delay /= 2)));
      await (next ? send(next) : look());
    }
    if (outdated) location.reload();
  } catch (error) {
    if (!(error instanceof NotNow)) throw error;
    for (const command of waiting) overdue.add(command);
    [failures, trouble] = [failures + 1, error.message];
    runIn(Math.min(500 * 2 ** failures, 8000));
  }
}

class NotNow extends Error {}

async function request(url, account, options = {}, stop = new AbortController()) {
  const deadline = setTimeout(() => stop.abort(), TIMEOUT);
  const headers = { "HX-Request": "true", "X-Account": account ?? "", ...options.headers };
  try {
    const response = await fetch(url, { ...options, headers, signal: stop.signal });
    const text = await response.text();
    const release = response.headers.get("X-Release");
    if (!release) throw new Error("a proxy or a Wi-Fi portal answered");
    outdated ||= release !== document.body.dataset.release;
    await checkAccount();
    const isPage = response.status !== 204 && response.headers.get("Content-Type")?.includes("html");
    const redirect = response.headers.get("HX-Redirect");
    return { status: response.status, text, redirect, content: isPage ? parsed(text) : null };
  } catch {
    throw new NotNow();
  } finally {
    clearTimeout(deadline);
  }
}

function post(command, view, options) {
  const headers = { "Idempotency-Key": command.key, "X-CSRFToken": cookie("csrftoken") };
  const body = new URLSearchParams(command.fields);
  if (command.undoes) body.set("undoes", command.undoes);
  const url = view ? `${command.url}?${view}` : command.url;
  return request(url, command.account, { method: "POST", headers, body, ...options });
}

export function viewIn(root) {
  const form = root.querySelector("form[data-view]");
  return new URLSearchParams(form ? new FormData(form) : "");
}

// The answer to another page's command goes into that page's copy.
async function copyOf(path) {
  const copy = new DOMParser().parseFromString((await copies.read(path)) ?? "", "text/html");
  const isLive = copy.querySelector("[data-live]");
  return {
    view: () => isLive && viewIn(copy),
    answered: ({ content }, _command, at) => isLive && content && copies.keep(path, copy, content, at),
  };
}

async function send(command) {
  sending = command;
  const reader = isHere(command) ? page : await copyOf(command.page);
  const answer = await post(command, reader.view());
  const isOurFault = answer.status === 500 && ++faults > 2;
  if (answer.status === 429 || (answer.status >= 500 && !isOurFault)) throw new NotNow(answer.text);
  failures = faults = 0;
  if (answer.status === 401) return void overdue.add(command); // it waits for its account
  await fingerUp();
  const at = Date.now();
  answered.add(command.key);
  waiting = waiting.filter((each) => each !== command);
  sending = null;
  const isError = answer.status >= 400 && !(answer.status === 422 && answer.content);
  if (!isError && !command.fleeting && isOwnerHere()) stored.set(LANDED + command.page, at);
  if (answer.redirect && !waiting.some(({ draft }) => draft === command.draft)) stored.remove(command.draft);
  dropSheetIfUndone(command, answer);
  if (!command.fleeting) tellOf(command, answer, isError);
  stale ||= !isHere(command);
  if (isError) page.dropped(command);
  else if (!outdated || answer.redirect) {
    if (isHere(command) && answer.content) shownAt = at;
    await reader.answered(answer, command, at);
  }
  forget(command); // only now, since a reload must find it here or in the copy
  report();
}

// What was undone while it waited asks nothing, or its sheet would hold back that Undo.
function dropSheetIfUndone({ key }, { content }) {
  const [sheet, undo] = [content?.querySelector("[data-asks]"), waiting.find(({ undoes }) => undoes === key)];
  if (!sheet || !undo) return;
  sheet.remove();
  const isStored = content.querySelector(`[data-steps*="${key}"], [data-seen="${key}"]`);
  if (!isStored) forget(undo);
}

// A refusal that the player may not be looking at is reported by name.
function tellOf(command, { status, text, content }, isError) {
  const sheet = content?.querySelector("[data-asks]"); // unlike the rest, it outlasts the next look
  const isUnwatched = overdue.has(command) || (stale && !sheet) || !isHere(command);
  const refusal = content?.querySelector("[data-refusal]");
  const mistake = status === 422 && content?.querySelector(".field-error");
  const note = (refusal && (isUnwatched || here().length) && refusal) || (isUnwatched && mistake);
  const isUnasked = !isHere(command) && sheet;
  const isRefused = isError || refusal || mistake;
  if (isRefused) waiting.filter(({ undoes }) => undoes === command.key).forEach(forget);
  announce("outbox:sent", { isRefused });
  if (isError || note || isUnasked) announce("outbox:refused", { command, reason: isError ? text : note && wordsOf(note) });
}

async function look() {
  const [view, at, included] = [page.view(), Date.now(), waiting.filter((each) => sentElsewhere.has(each))];
  stale = false;
  const stop = (looking = new AbortController());
  try {
    const answer = view && isOwnerHere() && (await request(`${location.pathname}?${view}`, owner(), {}, stop));
    if (answer?.status >= 500) throw new NotNow(answer.text);
    await fingerUp();
    included.forEach(forget);
    failures = 0;
    if (!answer || answer.status === 401 || outdated) return;
    if (answer.status >= 400) return announce("outbox:gone", { reason: answer.text });
    [shownAt, looking] = [at, null];
    await page.answered(answer);
  } catch (error) {
    stale = true;
    if (!(stop.signal.aborted && waiting.some(canGo))) throw error; // a tap goes first
  } finally {
    looking = null;
  }
}

export function refresh(delay = 0) {
  stale = true;
  runIn(delay);
}

// Tries now, and tells whether all has been sent.
export async function hurry() {
  for (const command of waiting) command.delay = 0;
  await run();
  return !failures;
}

// The player is waiting for this one.
export const reachesServer = () =>
  Promise.race([request("/healthz").then(Boolean, () => false), pause(TIMEOUT / 3)]);

sync();
for (const command of waiting) overdue.add(command);
for (const name of ["online", "DOMContentLoaded"]) addEventListener(name, () => setTimeout(hurry));
document.addEventListener("visibilitychange", hurry);
addEventListener("account:changed", () => refresh());
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX) && !key?.startsWith(LANDED)) return;
  sync();
  stale ||= key.startsWith(LANDED);
  announce("outbox:shared");
  report();
  if (!document.hidden) runIn(changes().length ? 3000 : 0); // the tab that made them goes first
});
addEventListener("pagehide", () => {
  const next = changes().find(canGo);
  if (next && !hasSignedOut()) post(next, isHere(next) && page.view(), { keepalive: true }).catch(() => {});
});
addEventListener("beforeunload", (event) => {
  if (changes().some((command) => unstored.has(command))) event.preventDefault();
});
