// Checks the browser, downloads the app and starts it.

import { canvas, showFailure, showProgress } from "./page.js";
import { findOpenTabs } from "./storage.js";

/** @returns {boolean} */
function hasWebGl2() {
  return document.createElement("canvas").getContext("webgl2") !== null;
}

/** @returns {Promise<ArrayBuffer>} The WebAssembly module. */
async function download() {
  const response = await fetch(new URL("app.bin", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`${response.status} ${response.statusText}: ${response.url}`);
  }
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.byteLength;
      showProgress(bytes);
      stream.enqueue(chunk);
    },
  });
  const module = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(module).arrayBuffer();
}

/**
 * It waits for the app, so that the worker finds the module in the browser's cache.
 * @returns {Promise<void>}
 */
async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // Without HTTPS, storage or a connection, the site works all the same.
  }
}

/** @returns {Promise<void>} */
async function start() {
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    return showFailure("tooOld");
  }
  if (!hasWebGl2()) {
    return showFailure("noWebGl");
  }
  showProgress(0);
  const loading = Promise.all([import("./app.js"), download()]);
  const loaded = await loading.catch((error) => showFailure("downloadFailed", `${error}`));
  if (!loaded) {
    return;
  }
  const [app, module] = loaded;
  await findOpenTabs();
  window.addEventListener("app-shown", keepForOffline);
  canvas.addEventListener("webglcontextlost", () => showFailure("graphicsLost"));
  // Running out of memory is no panic, but a trap.
  window.addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) {
      showFailure("crashed", `${error}`);
    }
  });
  await app.default({ module_or_path: module });
}

start().catch((error) => showFailure("crashed", `${error}`));
