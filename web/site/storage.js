// Preferences and unsaved work, in localStorage.
//
// Each tab has a draft of its own, and holds a lock of the same name for as long as it is open. So
// a draft whose lock is free was abandoned.

import { isEmbedded } from "./page.js";

/** Other sites may share the host. */
const PREFIX = "astar-lab/";
const DRAFTS = "unsaved/";
/** In sessionStorage, which belongs to one tab: the name of the draft that it last wrote. */
const LAST_DRAFT = `${PREFIX}last-draft`;

const ownName = DRAFTS + crypto.getRandomValues(new Uint32Array(3)).join("-");
/** @type {string | undefined} */
let ownText;
/** @type {(string | undefined)[]} */
let openTabs = [];

/**
 * Even naming a storage throws if the browser blocks it.
 * @template T
 * @param {() => T} read
 * @returns {T | undefined}
 */
function unlessBlocked(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Call it just before the app starts. Without HTTPS there are no locks, and every draft is offered.
 * @returns {Promise<void>}
 */
export async function findOpenTabs() {
  navigator.locks?.request(ownName, () => new Promise(() => {})).catch(() => {});
  const locks = await navigator.locks?.query().catch(() => undefined);
  openTabs = locks?.held?.map((lock) => lock.name) ?? [];
  // This tab puts its draft back if another takes it for abandoned.
  window.addEventListener("storage", () => {
    const text = ownText;
    if (text !== undefined && readStored(ownName) === undefined) {
      unlessBlocked(() => writeStored(ownName, text));
    }
  });
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function readStored(name) {
  return unlessBlocked(() => localStorage.getItem(PREFIX + name)) ?? undefined;
}

/**
 * It throws if the storage is full or blocked.
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
export function writeStored(name, text) {
  localStorage.setItem(PREFIX + name, text);
}

/**
 * @param {string} name
 * @returns {void}
 */
export function removeStored(name) {
  unlessBlocked(() => localStorage.removeItem(PREFIX + name));
}

/**
 * @param {unknown} thrown
 * @returns {boolean}
 */
export function isQuotaError(thrown) {
  return thrown instanceof DOMException && thrown.name === "QuotaExceededError";
}

/**
 * It throws as `writeStored` does.
 * @param {string} text
 * @returns {void}
 */
export function writeOwnDraft(text) {
  writeStored(ownName, text);
  ownText = text;
  unlessBlocked(() => sessionStorage.setItem(LAST_DRAFT, ownName));
}

/** @returns {void} */
export function removeOwnDraft() {
  ownText = undefined;
  removeStored(ownName);
}

/** @returns {string[]} Their names. */
export function abandonedDrafts() {
  const keys = isEmbedded() ? [] : (unlessBlocked(() => Object.keys(localStorage)) ?? []);
  return keys
    .filter((key) => key.startsWith(PREFIX + DRAFTS))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => !openTabs.includes(name));
}

/** @returns {string | undefined} The name of this tab's draft, if the user has come back to it. */
export function draftBeforeReload() {
  const [visit] = performance.getEntriesByType("navigation");
  const isReturn = visit instanceof PerformanceNavigationTiming && visit.type !== "navigate";
  const last = unlessBlocked(() => sessionStorage.getItem(LAST_DRAFT));
  return abandonedDrafts().find((name) => isReturn && name === last);
}
