// The part of wasm-bindgen's app.js that the page and the picture worker call.
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function toPng(bytes: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
