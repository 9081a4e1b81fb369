// Measures the built site in headless Chromium: node measure.js LARGE_MAP [RACE]
//
// RACE is a scene that was saved in Compare. The app is one canvas, so the times of its searches
// are left in a screenshot.

import { basename } from "node:path";
import { askForFile, launch, newProfile, ROOT, rest, serve, started } from "./tests/browser.js";

/** @import { Page } from "playwright-core" */

const VISITS = 5;
/** After a search the character walks for minutes, so the app does not come to rest. */
const PAUSE = 5000;
const [largeMap, race] = process.argv.slice(2);
if (!largeMap) {
  throw new Error("usage: node measure.js LARGE_MAP [RACE]");
}
const site = await serve();

/**
 * @param {Page} page
 * @returns {Promise<number>} Milliseconds from the request for the page to the app's first frame.
 */
async function visit(page) {
  await page.goto(site.address);
  await started(page);
  return page.evaluate(() => performance.getEntriesByName("first frame")[0]?.startTime ?? NaN);
}

/**
 * @param {string} name
 * @param {number[]} times
 * @returns {void}
 */
function printMedian(name, times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, of ${sorted.join(", ")}`);
}

/**
 * @param {Page} page
 * @param {string} path
 * @returns {Promise<void>}
 */
async function open(page, path) {
  // Given the contents instead of a path, Playwright would decode them on the page's own thread.
  await (await askForFile(page)).setFiles(path);
  await page.waitForFunction((name) => document.title.startsWith(name), basename(path));
  await rest(page);
}

/**
 * @param {Page} page
 * @param {string} key
 * @returns {Promise<void>}
 */
async function pressAndWait(page, key) {
  await page.keyboard.press(key);
  await page.waitForTimeout(PAUSE);
}

/**
 * Prints the longest task of the page's main thread. The browser reports none under 50 ms.
 * @param {Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} action
 * @returns {Promise<void>}
 */
async function printLongestTask(page, name, action) {
  const durations = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const durations = [];
    new PerformanceObserver((tasks) => {
      durations.push(...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    return durations;
  });
  await action();
  await page.waitForTimeout(PAUSE);
  const longest = Math.max(0, ...(await durations.jsonValue()));
  console.log(`${name}: longest task ${longest || "under 50"} ms`);
}

/** @type {{ first: number[], second: number[] }} */
const visits = { first: [], second: [] };
for (let count = 0; count < VISITS; count += 1) {
  const browser = await launch();
  const page = await (await newProfile(browser, { reducedMotion: "reduce" })).newPage();
  visits.first.push(await visit(page));
  await rest(page);
  visits.second.push(await visit(page));
  await browser.close();
}
printMedian("first frame, first visit", visits.first);
printMedian("first frame, second visit", visits.second);

const browser = await launch();
const page = await (await newProfile(browser, { reducedMotion: "reduce" })).newPage();
await visit(page);
await rest(page);
// The numbers are places in a window of 1000×600.
await printLongestTask(page, "open", () => open(page, largeMap));
await printLongestTask(page, "search to the end", () => pressAndWait(page, "Enter"));
await printLongestTask(page, "step back", () => pressAndWait(page, ","));
await printLongestTask(page, "export a picture", async () => {
  await pressAndWait(page, "F10");
  for (const y of [202, 115]) {
    await page.mouse.click(160, y, { delay: 40 });
    await page.waitForTimeout(PAUSE);
  }
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
});
await printLongestTask(page, "save", async () => {
  await pressAndWait(page, "Control+s");
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
});
if (race) {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, race);
  await pressAndWait(page, "Enter");
  await page.screenshot({ path: `${ROOT}target/search-time.png` });
  console.log("search times: see target/search-time.png");
}
await browser.close();
site.close();
