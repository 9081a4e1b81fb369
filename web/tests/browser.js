// Serves target/web under a subpath, and drives it in headless Chromium.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SUBPATH = "/courses/ai/lab/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * @typedef {object} Site
 * @property {string} address
 * @property {(name: string, bytes: Buffer) => Buffer | string | undefined} alter Changes a file
 *   on its way out. With `undefined`, the connection breaks.
 * @property {(name: string) => string} rename Gives the file in target/web for a name asked for.
 * @property {() => void} close
 */

/** @returns {Promise<Site>} */
export async function serve() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", site.address);
    const name = pathname.slice(SUBPATH.length) || "index.html";
    const bytes = await readFile(join(ROOT, "target/web", site.rename(name))).catch(() => {});
    if (!bytes || !pathname.startsWith(SUBPATH)) {
      return response.writeHead(404).end();
    }
    const body = site.alter(name, bytes);
    if (body === undefined) {
      return response.destroy();
    }
    // GitHub Pages lets browsers keep every file for ten minutes.
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    return response
      .writeHead(200, { "content-type": type, "cache-control": "max-age=600" })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {Site} */
  const site = {
    address: `http://127.0.0.1:${port}${SUBPATH}`,
    alter: (_, bytes) => bytes,
    rename: (name) => name,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

/**
 * It takes the browser that $CHROMIUM names, or else one on the PATH.
 * @param {number} [pixelRatio] Emulation alone does not reach the canvas's size in pixels.
 * @returns {Promise<Browser>}
 */
export function launch(pixelRatio = 1) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? paths.find(existsSync),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      `--force-device-scale-factor=${pixelRatio}`,
    ],
  });
}

/**
 * Runs in the page. It notes when the app last drew.
 * @returns {void}
 */
function watchDrawing() {
  const { prototype } = WebGL2RenderingContext;
  prototype.viewport = new Proxy(prototype.viewport, {
    apply(viewport, context, values) {
      Reflect.set(window, "lastDrawn", performance.now());
      return Reflect.apply(viewport, context, values);
    },
  });
}

/**
 * A browser profile of its own.
 * @param {Browser} browser
 * @param {BrowserContextOptions} [options]
 * @returns {Promise<BrowserContext>}
 */
export async function newProfile(browser, options = {}) {
  const profile = await browser.newContext({
    viewport: { width: 1000, height: 600 },
    locale: "en-GB",
    colorScheme: "dark",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  profile.setDefaultTimeout(120_000);
  await profile.addInitScript(watchDrawing);
  return profile;
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<void>}
 */
export async function started(page) {
  await page.waitForSelector("#cover", { state: "hidden" });
}

/**
 * Waits until the app has drawn nothing for some frames of the browser.
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<void>}
 */
export async function rest(page) {
  await page.evaluate(async () => {
    const deadline = performance.now() + 90_000;
    for (let quiet = 0; quiet < 12; ) {
      const before = Reflect.get(window, "lastDrawn");
      await new Promise(requestAnimationFrame);
      quiet = Reflect.get(window, "lastDrawn") === before ? quiet + 1 : 0;
      if (performance.now() > deadline) {
        throw new Error("the app never came to rest");
      }
    }
  });
}

/**
 * @param {Page} page
 * @param {...string} keys
 * @returns {Promise<void>}
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await rest(page);
  }
}

/**
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<void>}
 */
export async function click(page, x, y) {
  await page.mouse.click(x, y, { delay: 40 });
  await rest(page);
}

/**
 * @param {Page} page
 * @returns {Promise<import("playwright-core").FileChooser>}
 */
export async function askForFile(page) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.keyboard.press("Control+o"),
  ]);
  return chooser;
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} contents
 * @param {Record<string, string | Buffer>} [others] Files that are chosen with it.
 * @returns {Promise<void>}
 */
export async function chooseFile(page, name, contents, others = {}) {
  const chooser = await askForFile(page);
  const files = Object.entries({ ...others, [name]: contents });
  await chooser.setFiles(
    files.map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })),
  );
}
