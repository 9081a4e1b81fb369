// Copy and paste.

import { send, sendKey, sendPaste } from "./events.js";
import { receiveFiles } from "./files.js";
import { showTextToCopy } from "./page.js";

/** @returns {void} */
export function listenToClipboard() {
  document.addEventListener("copy", () => sendKey("Copy"));
  document.addEventListener("cut", () => sendKey("Cut"));
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    // A spreadsheet copies its cells both as text and as a picture.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    if (text === "" && files.length > 0) {
      receiveFiles(files);
    } else {
      sendPaste(text);
    }
  });
}

/**
 * A page without HTTPS has no clipboard, and a frame may have no leave to use it.
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showTextToCopy(text);
  }
}

/**
 * Pastes without a key, for which the browser asks the user.
 * @returns {Promise<void>}
 */
export async function askToPaste() {
  const text = await Promise.resolve(navigator.clipboard?.readText()).catch(() => undefined);
  if (text === undefined) {
    send("paste refused");
  } else {
    sendPaste(text);
  }
}
