// Which keys and wheel turns go to the app, and which stay with the browser.
//
// winit prevents the default action of every event that reaches the canvas. So the browser's are
// stopped on their way there.

import { send } from "./events.js";
import { canvas, isEmbedded } from "./page.js";

/** The keys that the app takes together with Ctrl or Command. */
const SHORTCUTS = /^([aosyz]|Arrow.*|Home|End|Backspace|Delete|Control|Meta|Shift|Alt)$/i;
const FUNCTION_KEYS = ["F1", "F10"];
/** `bevy_egui` adds this hidden text field, and focuses it to bring up an on-screen keyboard. */
const TEXT_AGENT = "egui_text_agent";
/** The devices on which `bevy_egui` reads what is typed there. */
const PHONES = /Android|iPhone|iPad|iPod|webOS|BlackBerry/;

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForBrowser({ key, ctrlKey, metaKey, altKey }) {
  if (/^F\d+$/.test(key)) {
    return !FUNCTION_KEYS.includes(key);
  }
  // Windows reports AltGr, which types characters, as Ctrl and Alt.
  if (metaKey || (ctrlKey && !altKey)) {
    return !SHORTCUTS.test(key);
  }
  if (altKey && !ctrlKey) {
    return /^([a-z0-9]|Arrow.*|Home)$/i.test(key);
  }
  // A frame must not trap the focus.
  return key.startsWith("Browser") || (key === "Tab" && isEmbedded());
}

/**
 * Gives the app the keys that `bevy_egui` does not read from its text field.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function passOnFromTextAgent(event) {
  const isUnread = event.key === "Enter" || !PHONES.test(navigator.userAgent);
  const isInAgent = event.target instanceof Element && event.target.id === TEXT_AGENT;
  if (isInAgent && isUnread && !isForBrowser(event)) {
    event.preventDefault();
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  }
}

/** @returns {void} */
export function shareInputWithBrowser() {
  const beforeCanvas = { capture: true };
  window.addEventListener(
    "keydown",
    (event) => isForBrowser(event) && event.stopPropagation(),
    beforeCanvas,
  );
  // In a frame the wheel scrolls the page round it, unless Ctrl is held.
  window.addEventListener(
    "wheel",
    (event) => isEmbedded() && !event.ctrlKey && event.stopPropagation(),
    beforeCanvas,
  );
  window.addEventListener("keydown", passOnFromTextAgent);
  window.addEventListener("keyup", passOnFromTextAgent);
  // `bevy_egui` queues these without waking the app.
  for (const type of ["input", "keyup", "compositionupdate", "compositionend"]) {
    window.addEventListener(type, () => send("redraw"));
  }
}
