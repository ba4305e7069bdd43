// The MUD page, played in Chromium against the real program.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";
import {
  PHONE, assertFitsAcross, eventually, launchChromium, pressByKeyboard, read, serve, telnet, type, visit,
} from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { Socket } from "node:net" */
/** @import { Locator, Page } from "playwright-core" */

const PASSWORD = "open sesame";
const TO_THE_GREEN = ["west", "north", "north"];

const browser = await launchChromium();
const server = await serve();
after(() => Promise.all([browser.close(), server.stop()]));

/**
 * Makes a persona, typing every answer without waiting for its question.
 * @param {TestContext} t
 * @param {string} name
 */
async function enter(t, name, url = server.url) {
  const page = await visit(t, browser, url);
  await read(page, "What is your name?");
  await type(page, name, "female", PASSWORD, PASSWORD);
  await read(page, "Heron Stairs.");
  return page;
}

/**
 * @param {Locator} where
 * @param {string} text
 */
const shows = (where, text) => where.getByText(text, { exact: true }).first().waitFor();

/** @param {Page} page */
const mapOf = (page) => page.locator("#chart .room > title").allTextContents();

/** @param {Page} page */
const lineOf = (page) => page.getByRole("textbox", { name: "Command" });

test("a browser player and a telnet player talk and fight", async (t) => {
  const [ada, bob] = [await enter(t, "ada"), telnet(t, server.telnetPort)];
  bob.type("bob", "male", PASSWORD, PASSWORD, ...TO_THE_GREEN);
  await bob.read(/Capstan Green/);
  await shows(ada.locator("#who"), "Bob");
  await type(ada, ...TO_THE_GREEN, "say On guard");
  await bob.read(/Ada.*On guard/);
  bob.type("say Have at you");
  await read(ada, /Bob.*Have at you/);

  await type(ada, "kill bob");
  await ada.locator("#vitals.fighting").waitFor();
  await ada.locator("#log .combat").getByText("Bob").first().waitFor();
  await bob.read(/Have at you[^]*Ada/);
  bob.type("flee south");
  await ada.locator("#vitals:not(.fighting)").waitFor();
});

test("markup that is spoken stays text, even after a reload", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>&amp;";
  const [page, speaker] = [await enter(t, "cleo"), telnet(t, server.telnetPort)];
  speaker.type("guest", `say ${markup}`);
  await read(page, markup);
  await type(page, `say <script>${markup}`);
  await speaker.read(/<script><img/);
  await page.reload();
  await read(page, "You carry on");
  assert.ok((await page.locator("#book").innerText()).includes(markup));
  assert.equal(await page.locator("#book :is(img, b, script)").count(), 0);
});

test("the panels fill as a player explores, and a reload comes back to them", async (t) => {
  const page = await enter(t, "dora");
  await type(page, "get trowel", "down", "dig", "get sixpence", "up", "north", "drop sixpence");
  await read(page, "You drop the sixpence.");
  await eventually(async () => Number(await page.locator("#score").innerText()) >= 50);
  await page.reload();
  await read(page, "Museum of Lost Things.");
  await shows(page.locator("#inventory"), "trowel");
  await page.locator("#map").getByRole("heading", { name: "Museum of Lost Things" }).waitFor();
  assert.deepEqual(await mapOf(page), ["Heron Stairs", "Museum of Lost Things"]);
  await shows(page.locator("#earlier"), "drop sixpence");

  await pressByKeyboard(page.getByRole("button", { name: "south", exact: true }));
  await page.getByRole("button", { name: "north, to Museum of Lost Things" }).waitFor();
  await page.keyboard.type("quit\n");
  await pressByKeyboard(page.getByRole("button", { name: "Connect again" }));
  await read(page, "What is your name?");
});

test("a dropped connection mends itself", async (t) => {
  /** @type {Socket[]} */
  const wires = [];
  const relay = createServer((near) => {
    const far = connect(Number(new URL(server.url).port), "127.0.0.1");
    for (const wire of [near, far]) wires.push(wire.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => wires.splice(0).forEach((wire) => wire.destroy());
  t.after(() => relay.close() && cut());

  const { port } = /** @type {import("node:net").AddressInfo} */ (relay.address());
  const page = await enter(t, "edna", `http://127.0.0.1:${port}/`);
  await type(page, "east");
  await read(page, "Ballast Quay.");
  cut();
  await read(page, "You carry on");
  await type(page, "east");
  await read(page, "Nutmeg Wharf.");
});

test("a password goes in a password field, and is kept nowhere", async (t) => {
  const page = await enter(t, "fay");
  await type(page, "password");
  const field = page.getByLabel("Your present password:");
  await field.waitFor();
  assert.equal(await field.getAttribute("type"), "password");
  await type(page, PASSWORD, "sesame seed", "sesame seed");
  await read(page, "Your password is changed.");

  await page.reload();
  await read(page, "You carry on");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.equal(await lineOf(page).inputValue(), "password");
  const kept = await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
  assert.doesNotMatch(kept + (await page.content()), /sesame/);
});

test("history keeps a half-typed line, and Tab completes without trapping", async (t) => {
  const page = await enter(t, "gwen");
  await type(page, "look");
  await page.keyboard.type("sa");
  for (const [key, shown] of [["ArrowUp", "look"], ["ArrowDown", "sa"], ["Tab", "save "], ["Tab", "say "]]) {
    await page.keyboard.press(key);
    assert.equal(await lineOf(page).inputValue(), shown);
  }
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Send");
});

test("new output is followed only from the bottom", async (t) => {
  const [page, speaker] = [await enter(t, "hilda"), telnet(t, server.telnetPort)];
  const book = page.locator("#book");
  const below = () => book.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  await type(page, "look", "look", "say ready");
  await read(page, 'You say "ready"');
  assert.ok((await below()) < 2);

  await page.keyboard.press("PageUp");
  const top = await book.evaluate((it) => it.scrollTop);
  speaker.type("guest", "say over here");
  await read(page, "over here");
  assert.equal(await book.evaluate((it) => it.scrollTop), top);
  await page.getByRole("button", { name: "More below" }).click();
  assert.ok((await below()) < 2);
});

test("trimming the log gives a screen reader nothing old to read", async (t) => {
  const page = await enter(t, "iris");
  const log = page.getByRole("log");
  assert.equal(await log.getAttribute("aria-relevant"), "additions");
  const repeats = await log.evaluateHandle((log) => {
    const [seen, repeats] = [new Set(log.childNodes), /** @type {Node[]} */ ([])];
    const watch = (/** @type {MutationRecord[]} */ changes) => {
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (seen.has(/** @type {ChildNode} */ (node)) || node.textContent === "iris") repeats.push(node);
        seen.add(/** @type {ChildNode} */ (node));
      }
    };
    new MutationObserver(watch).observe(log, { childList: true });
    return repeats;
  });
  await type(page, ...Array(20).fill("say again"), ...Array(55).fill("/recall"), "say done");
  await read(page, 'You say "done"');
  assert.equal(await log.locator("> *").count(), 1000);
  assert.equal(await repeats.evaluate((nodes) => nodes.length), 0);
});

test("a reload keeps the last 200 paragraphs and lines", async (t) => {
  const page = await enter(t, "jill");
  const says = (/** @type {number} */ count) => `You say "n${count}"`;
  const earlier = page.locator("#earlier");
  await type(page, ...Array.from({ length: 201 }, (_, it) => `say n${it + 1}`));
  await read(page, says(201));
  const lastShown = (await page.locator("#log > *").allTextContents()).slice(-200);
  await page.reload();
  await read(page, "You carry on");
  assert.deepEqual(await earlier.locator("> *").allTextContents(), lastShown);

  for (let presses = 0; presses < 200; presses++) await page.keyboard.press("ArrowUp");
  assert.equal(await lineOf(page).inputValue(), "say n2");
  await page.keyboard.press("ArrowUp");
  assert.equal(await lineOf(page).inputValue(), "say n2");
});

test("on a phone, a guest plays by touch", async (t) => {
  const page = await visit(t, browser, server.url, PHONE);
  await page.getByRole("button", { name: "Play now as a guest" }).tap();
  await page.getByRole("button", { name: "west", exact: true }).tap();
  await read(page, "Netmakers' Quay.");
  await lineOf(page).pressSequentially("get tw");
  await page.locator("#suggestions").getByText("twine").tap();
  await page.getByRole("button", { name: "Send" }).tap();
  await page.getByRole("button", { name: "More", exact: true }).tap();
  await shows(page.locator("#inventory"), "twine");
  await assertFitsAcross(page);
});

test("a telnet player reaches the Wumpus too", async (t) => {
  const player = telnet(t, server.telnetPort);
  player.type("guest", "/wumpus", "beads", "hint");
  await player.read(/String of Beads[^]*You are in room \d+, with 5 arrows[^]*Hint: /);
});
