// Drawing, playing, lessons, keys and the browser's settings.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, press, rest, started } from "./browser.js";
import * as tab from "./tab.js";

const DARK = "#171c2e";
const LIGHT = "#ffffff";
/** A point of the top bar. */
const barColour = async (page) => tab.colourAt(await tab.pictureOf(page), 200, 4);

tab.useBrowser();

test("a wall is drawn, shown and undone, and the search plays round it", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t));
  await tab.paste(page, tab.HALL);
  assert.ok(tab.count(await tab.pictureOf(page), tab.WALL) < 400);
  await click(page, ...tab.MIDDLE);
  assert.ok(tab.count(await tab.pictureOf(page), tab.WALL) > 2000);
  await press(page, "Space");
  const played = await tab.sceneOf(page);
  assert.equal(played.rows, tab.HALL_WITH_WALL);
  assert.ok(played.step > 2 ** 63, "the search has reached its end");
  await press(page, "Control+z");
  assert.equal((await tab.sceneOf(page)).rows, "..... ..... .....");
});

test("the opening plays, and then nothing is drawn", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t, { reducedMotion: "no-preference" }));
  const lastDrawn = await page.evaluate(() => window.lastDrawn);
  assert.ok(lastDrawn > 0);
  await page.waitForTimeout(6000);
  assert.equal(await page.evaluate(() => window.lastDrawn), lastDrawn);
  assert.ok((await tab.sceneOf(page)).step > 2 ** 63);
});

test("a lesson opens from its address, in the browser's language, and keeps its page", async (t) => {
  const profile = await tab.profileFor(t, { locale: "zh-CN" });
  const page = await tab.openTab(profile, "?lesson=any-angle");
  await tab.titleIs(page, "任意角度路径");
  await press(page, "ArrowRight");
  assert.ok(page.url().endsWith("/?lesson=any-angle&page=2"), page.url());
});

test("the theme is the browser's until the user chooses one", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t, { colorScheme: "light" }));
  assert.equal(await barColour(page), LIGHT);
  await page.emulateMedia({ colorScheme: "dark" });
  await rest(page);
  assert.equal(await barColour(page), DARK);
  await press(page, "F10");
  await click(page, ...tab.MENU.view);
  await click(page, ...tab.MENU.darkTheme);
  await page.reload();
  await started(page);
  assert.equal(await barColour(page), LIGHT);
});

test("the browser keeps its own keys", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t));
  await page.evaluate(() => {
    window.addEventListener("keydown", (event) => Object.assign(window, { lastKey: event }), true);
  });
  const isTaken = async (key) => {
    await page.keyboard.press(key);
    return page.evaluate(() => window.lastKey.defaultPrevented);
  };
  const browsers = ["F5", "F11", "F12", "Control+r", "Control+t", "Control+l", "Control+="];
  for (const key of [...browsers, "Control+-", "Control+0", "Control+Shift+I", "Alt+ArrowLeft"]) {
    assert.equal(await isTaken(key), false, key);
  }
  for (const key of ["Space", "Control+z", "F1", "Control+s"]) {
    assert.equal(await isTaken(key), true, key);
  }
});
