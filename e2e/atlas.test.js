// The atlas's page, opened in Chromium from the file that the real program writes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PROGRAM, launchChromium, visit } from "./support.js";

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "mudlark-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/**
 * The address of the atlas of a new world, whose garden has this many pebbles.
 * @param {number} count
 */
function atlasWithPebbles(count) {
  const [world, atlas] = [join(folder, `w${count}`), join(folder, `${count}.html`)];
  execFileSync(PROGRAM, ["new", world], { stdio: "pipe" });
  const file = join(world, `W${count}.TXT`);
  const source = readFileSync(file, "utf8")
    .replace(/^object\t/m, "object\tpebble\ttreasure\t1\t0\n\t")
    .replace(/^\*objects.*\r?\n/m, `$&${"pebble\tgarden\t0\t0\t0\n".repeat(count)}`);
  writeFileSync(file, source);
  execFileSync(PROGRAM, ["map", world, "--output", atlas], { stdio: "pipe" });
  return pathToFileURL(atlas).href;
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
