// The app can decode only PNG between frames, so a worker turns other pictures into PNG.

/** @type {WebAssembly.Module | undefined} */
let module;
/**
 * For each picture: its PNG, once the worker has ended.
 * @type {WeakMap<Uint8Array, Uint8Array | undefined>}
 */
const results = new WeakMap();

/**
 * @param {WebAssembly.Module} app
 * @returns {void}
 */
export function convertPicturesWith(app) {
  module = app;
}

/**
 * The first call starts the worker. If that fails, the result is the picture as it was, so that the
 * app decodes it or says what is wrong with it.
 * @param {Uint8Array} bytes
 * @returns {Uint8Array | undefined} `undefined` until the worker has ended.
 */
export function asPng(bytes) {
  if (!results.has(bytes)) {
    results.set(bytes, undefined);
    const worker = new Worker(new URL("picture-worker.js", import.meta.url), { type: "module" });
    /** @type {(png?: Uint8Array) => void} */
    const end = (png) => {
      results.set(bytes, png ?? bytes);
      worker.terminate();
    };
    worker.addEventListener("message", ({ data }) => end(data));
    worker.addEventListener("messageerror", () => end());
    worker.addEventListener("error", () => end());
    worker.postMessage({ module, bytes });
  }
  return results.get(bytes);
}
