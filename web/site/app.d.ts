// The part of wasm-bindgen's app.js that the page calls.
export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
