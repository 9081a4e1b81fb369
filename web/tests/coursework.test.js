// A teacher's own lesson, and a table of rounds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chooseFile, click, press, ROOT } from "./browser.js";
import * as tab from "./tab.js";

tab.useBrowser();

test("a teacher's lesson opens from its file, and for a student from its link", async (t) => {
  const teacher = await tab.openTab(await tab.profileFor(t));
  const lesson = readFileSync(`${ROOT}tests/fixtures/lesson-version-1.toml`);
  await chooseFile(teacher, "week 3.toml", lesson);
  await tab.titleIs(teacher, "Round the <wall>");
  await press(teacher, "ArrowRight");
  const link = new URL(await tab.share(teacher));
  assert.equal(link.search, "?page=2");
  const student = await tab.openTab(await tab.profileFor(t), link.search + link.hash);
  await tab.titleIs(student, "Round the <wall>");
  assert.equal(await tab.share(student), link.href);
});

test("the table of rounds is downloaded in the scene's costs and names", async (t) => {
  const page = await tab.openTab(await tab.profileFor(t), "?lesson=by-hand");
  await press(page, "F10");
  await click(page, ...tab.MENU.export);
  await click(page, ...tab.MENU.table);
  const table = await tab.downloadOf(page, () => page.keyboard.press("Enter"));
  assert.match(`${table.bytes}`, /^\| 5 \| C1 \| updated \| 20 \| 60 \| 80 \| C2 \|/m);
});
