// Unsaved work across reloads and tabs, and without storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, press, rest, started } from "./browser.js";
import * as tab from "./tab.js";

const drafts = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/unsaved/")).length);

tab.useBrowser();

test("a reload brings unsaved work back without a question", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t));
  page.on("dialog", () => assert.fail("the browser was told that work would be lost"));
  await tab.paste(page, tab.HALL);
  await click(page, ...tab.MIDDLE);
  await page.reload();
  await started(page);
  await tab.titleIs(page, "Untitled (unsaved)");
  assert.equal((await tab.sceneOf(page)).rows, tab.HALL_WITH_WALL);
  assert.equal(await drafts(page), 1);
});

test("each tab keeps its own work, and only a closed tab's is offered", async (t) => {
  const profile = await tab.profileFor(t);
  const first = await tab.openTab(profile);
  await tab.paste(first, "S#G");
  const second = await tab.openTab(profile);
  await tab.paste(second, "S##G");
  assert.equal(await drafts(second), 2);
  await first.close();
  const third = await tab.openTab(profile);
  await press(third, "Enter");
  assert.equal((await tab.sceneOf(third)).rows, ".#.");
  assert.equal(await drafts(third), 2);

  await third.evaluate(() => localStorage.clear());
  await third.waitForFunction(() => localStorage.length === 2, null, { timeout: 10_000 });
});

test("work stored in the first format still opens", async (t) => {
  const profile = await tab.profileFor(t);
  const entry = readFileSync(new URL("draft-version-1.json", import.meta.url), "utf8");
  await profile.addInitScript((entry) => {
    location.host && localStorage.setItem("astar-lab/unsaved/1-2-3", entry);
  }, entry);
  const page = await tab.openTab(profile);
  await press(page, "Enter");
  await tab.titleIs(page, "maze.txt (unsaved)");
  assert.match((await tab.sceneOf(page)).keys, /greedy/);
});

const FAULTS = {
  full: () => location.host && localStorage.setItem("other", "x".repeat(5 * 2 ** 20 - 40)),
  blocked: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
};

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a ${name} storage is said, and leaving then asks first`, async (t) => {
    const profile = await tab.profileFor(t);
    await profile.addInitScript(fault);
    const page = await tab.openTab(profile);
    await page.mouse.click(...tab.MIDDLE, { delay: 40 });
    await tab.until(async () => tab.hasNotice(await tab.pictureOf(page)));
    await rest(page);
    assert.equal(tab.hasNotice(await tab.pictureOf(page)), false);
    const [dialog] = await Promise.all([
      page.waitForEvent("dialog", { timeout: 10_000 }),
      page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });
}
