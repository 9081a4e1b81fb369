// The page's events, which wait here for the app's next frame.

/**
 * @typedef {"copy" | "cut" | "paste" | "paste refused" | "files" | "file too large"
 *   | "file unreadable" | "address" | "redraw"} Kind
 * @typedef {{ kind: Kind, text: string }} PageEvent
 */

/** @type {PageEvent[]} */
const queue = [];
/** @type {() => void} */
let wake = () => {};

/**
 * @param {() => void} waker Makes the app draw a frame.
 * @returns {void}
 */
export function setWaker(waker) {
  wake = waker;
}

/**
 * @param {Kind} kind
 * @param {string} [text]
 * @returns {void}
 */
export function send(kind, text = "") {
  queue.push({ kind, text });
  wake();
}

/** @returns {PageEvent | undefined} */
export function nextEvent() {
  return queue.shift();
}
