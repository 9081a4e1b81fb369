// Keeps one version of the site for use offline. `web/build` fills in the first two constants.

const VERSION = "{{version}}";
const FILES = "{{files}}".trim().split(" ");
/** A slower network counts as none. */
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Copies of the site under other paths have caches of their own. */
const CACHE_PREFIX = `astar-lab ${scope} `;

/** @returns {Promise<void>} */
async function storeThisVersion() {
  const cache = await caches.open(CACHE_PREFIX + VERSION);
  await cache.addAll(FILES.map((name) => `${VERSION}/${name}`));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function removeOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + VERSION) {
      await caches.delete(name);
    }
  }
}

/**
 * The page names its version's files, so asking the server for it is all that an update takes.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function newestPage(request) {
  const fetching = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetching, timeout]).catch(() => undefined);
  if (fresh && fresh.status < 500) {
    return fresh;
  }
  const stored = await caches.match(`${VERSION}/index.html`);
  // A host may have redirected that name, and a redirected response cannot answer a navigation.
  return stored ? new Response(stored.body, stored) : fetching;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function storedFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === scope || address === `${scope}index.html`) {
    event.respondWith(newestPage(event.request));
  } else if (address.startsWith(`${scope}${VERSION}/`)) {
    event.respondWith(storedFile(event.request));
  }
});
