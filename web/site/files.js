// Files that the user chooses, drops or pastes, and downloads.

import { send, sendPaste } from "./events.js";

/**
 * The files that last came together, by name.
 * @type {Map<string, Uint8Array>}
 */
let received = new Map();
let maxBytes = 0;

const chooser = document.createElement("input");
chooser.type = "file";
chooser.multiple = true;

/**
 * @param {number} maxFileBytes A larger file is refused unread.
 * @returns {void}
 */
export function listenToFiles(maxFileBytes) {
  maxBytes = maxFileBytes;
  chooser.addEventListener("change", () => {
    receiveFiles([...(chooser.files ?? [])]);
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      receiveFiles(files);
    } else {
      sendPaste(event.dataTransfer?.getData("text/plain") ?? "");
    }
  });
}

/**
 * @param {File[]} files
 * @returns {Promise<void>}
 */
export async function receiveFiles(files) {
  const tooLarge = files.find((file) => file.size > maxBytes);
  if (tooLarge) {
    return send("file too large", tooLarge.name);
  }
  /** @type {typeof received} */
  const contents = new Map();
  for (const file of files) {
    try {
      contents.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch {
      return send("file unreadable", file.name);
    }
  }
  if (contents.size > 0) {
    received = contents;
    // No file's name holds a slash.
    send("files", [...contents.keys()].join("/"));
  }
}

/** @returns {void} */
export function chooseFiles() {
  chooser.click();
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readFile(name) {
  return received.get(name);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {void}
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  // With no type, some browsers add .txt to the name.
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
