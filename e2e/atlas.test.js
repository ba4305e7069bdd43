// The atlas's page, opened in Chromium from the file that the real program writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, PROGRAM, assertFitsAcross, launchChromium, visit } from "./support.js";

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "mudlark-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** @param {string} name @param {string[]} world */
function atlasOf(name, ...world) {
  execFileSync(PROGRAM, ["map", ...world, "--output", join(folder, name)], { stdio: "pipe" });
  return pathToFileURL(join(folder, name)).href;
}

const HEADLAND = join(import.meta.dirname, "headland.muddl");
const headland = atlasOf("headland.html", HEADLAND);

/**
 * The address of the atlas of a new world, whose garden has this many pebbles.
 * @param {number} count
 */
function atlasWithPebbles(count) {
  const world = join(folder, `w${count}`);
  execFileSync(PROGRAM, ["new", world], { stdio: "pipe" });
  const file = join(world, `W${count}.TXT`);
  const source = readFileSync(file, "utf8")
    .replace(/^object\t/m, "object\tpebble\ttreasure\t1\t0\n\t")
    .replace(/^\*objects.*\r?\n/m, `$&${"pebble\tgarden\t0\t0\t0\n".repeat(count)}`);
  writeFileSync(file, source);
  return atlasOf(`${count}.html`, world);
}

test("a list stops at 300 entries", async (t) => {
  for (const count of [300, 301]) {
    const page = await visit(t, browser, atlasWithPebbles(count));
    await page.locator("#search").fill("pebble#");
    const panel = page.locator("#panel");
    await panel.getByText("pebble#300", { exact: true }).waitFor();
    assert.equal(await panel.getByRole("link").count(), 300);
    assert.deepEqual(await panel.locator("li.aside").allTextContents(), count > 300 ? ["and 1 more"] : []);
  }
});

test("the way between any two rooms works when it is played", async (t) => {
  const page = await visit(t, browser, headland);
  const [open, locked] = [["green", "cafe", "lane", "far_lane", "beach", "island"], ["tower", "crypt"]];
  const pairs = open.flatMap((from) => [...open, ...locked].flatMap((to) => (from === to ? [] : [[from, to]])));
  const scripts = await page.evaluate(async (asked) => {
    /** @type {string[]} */
    const copied = [];
    navigator.clipboard.writeText = async (text) => void copied.push(text);
    for (const [from, to] of asked) {
      location.hash = `#from=${from}&to=${to}`;
      await new Promise((shown) => addEventListener("hashchange", shown, { once: true }));
      [...document.querySelectorAll("button")].find((it) => it.textContent === "Copy as a script")?.click();
    }
    return copied;
  }, pairs);
  assert.equal(scripts.length, pairs.length);
  const files = pairs.map(([from, to], at) => {
    const file = join(folder, `${from}-${to}.txt`);
    writeFileSync(file, `${scripts[at]}/expect ada in ${to}\n`);
    return file;
  });
  execFileSync(PROGRAM, ["run", "--world", HEADLAND, "--quiet", ...files], { stdio: "pipe" });
});

test("a route says what it needs, and a room says why it has none", async (t) => {
  const page = await visit(t, browser, `${headland}#room=tower`);
  const panel = page.locator("#panel");
  await panel.getByText(/It uses .*iron_key/).waitFor();
  await page.goto(`${headland}#from=crypt&to=green`);
  await panel.getByText("From Tower to Lane (far_lane): if you carry the iron key").waitFor();
  await page.goto(`${headland}#room=attic`);
  await panel.getByText("There is none: ").waitFor();
  await page.goto(`${headland}#room=cellar`);
  await panel.getByRole("alert").getByText("There is no room “cellar”").waitFor();
});

test("a search takes synonyms, any order and no accents, and survives Enter and Back", async (t) => {
  const page = await visit(t, browser, headland);
  const [search, panel] = [page.locator("#search"), page.locator("#panel")];
  for (const [words, best] of [["latchkey", "iron_key"], ["green village", "Village green"], ["CAFE", "Café"]]) {
    await search.fill(words);
    assert.equal(await panel.getByRole("link").first().textContent(), best);
  }
  await search.press("Enter");
  await search.press("Enter");
  await panel.getByRole("heading", { name: "Café" }).waitFor();
  await page.goBack();
  await panel.getByText("Rooms that mention it").waitFor();
  assert.equal(await search.inputValue(), "CAFE");
});

test("a phone has the key, and a dark screen a dark map", async (t) => {
  const page = await visit(t, browser, headland, { ...PHONE, colorScheme: "dark" });
  await assertFitsAcross(page);
  await page.getByRole("button", { name: "Key" }).tap();
  await page.locator("#key").getByText("cannot be reached").waitFor();
  assert.equal(await page.locator(".paper").evaluate((it) => getComputedStyle(it).fill), "rgb(23, 25, 29)");
});

test("paper gets a plate with each room on it, and an index", async (t) => {
  const page = await visit(t, browser, headland);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const names = await page.locator("#plates .room .name").allTextContents();
  assert.deepEqual([new Set(names).size, await page.locator("#plates li").count()], [9, 9]);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.equal(await page.locator("#plates").count(), 0);
});
