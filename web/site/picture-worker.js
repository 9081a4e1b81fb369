// Turns one picture into PNG with a second instance of the app, which does not start without a page.

import { initSync, toPng } from "./app.js";

const worker = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("message", ({ data: { module, bytes } }) => {
  initSync({ module });
  const png = toPng(bytes);
  worker.postMessage(png, png ? [png.buffer] : []);
});
