// Shows whatever the address names: #room=hall, #search=brass+key. So Back works, and links do.

import { byId, classes, demons, kinds, layers, lists, map, objects, regions } from "./world.js";
import { roomNamed, texts, visit } from "./world.js";
import { frame, frameAll, frameRooms } from "./view.js";
import { element, link, panel, show } from "./items.js";
import { listMatches, matches } from "./search.js";
import { showRoute } from "./routes.js";
import { showClass, showContents, showDemon, showKind, showLayer, showList } from "./panel.js";
import { showRegion, showRoom, showText, showThing } from "./panel.js";

const search = /** @type {HTMLInputElement} */ (byId("search"));

/** @param {string} query */
const searchAddress = (query) => `#search=${encodeURIComponent(query)}`;

/** @param {unknown[]} list */
const counted = (list) => (/** @type {string} */ key) => (Number(key) - 1 in list ? Number(key) - 1 : -1);

/** @param {{name: string}[]} list */
const called = (list) => (/** @type {string} */ key) => list.findLastIndex((it) => it.name === key.toLowerCase());

/**
 * For each word that an address may begin with, how to find what it names, and how to show that.
 * @type {Record<string, [(key: string) => number, (at: number) => void]>}
 */
const PARTS = {
  room: [roomNamed, showRoom],
  object: [(key) => objects.findIndex((it) => [key, `${key}#1`, key.replace(/#1$/, "")].some((label) => it.label === label.toLowerCase() || it.label === label)), showThing],
  region: [counted(regions), showRegion],
  layer: [counted(layers), showLayer],
  kind: [called(kinds), showKind],
  class: [called(classes), showClass],
  demon: [(key) => demons.findLastIndex((it) => String(it.number) === key), showDemon],
  list: [counted(lists), showList],
  text: [counted(texts), showText],
};

/** @param {string} query */
function showMatches(query) {
  const found = matches(query);
  show(listMatches(found), "found", [...found.rooms, ...found.described, ...found.exits]);
  frameRooms([found.rooms, found.described, found.exits].find((it) => it.length) ?? []);
}

/** @param {string} words @param {string} [key] What might be searched for instead. */
function showLost(words, key) {
  const offer = key ? [" ", link(searchAddress(key), "Search for it"), "."] : [];
  showContents(Object.assign(element("p.lost", words, ...offer), { role: "alert" }));
}

function showAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const query = asked.get("search");
  if (query?.trim()) {
    if (search.value.trim() !== query.trim()) search.value = query;
    return showMatches(query);
  }
  const part = Object.keys(PARTS).find((it) => asked.has(it));
  if (part) {
    const [[find, showPart], key] = [PARTS[part], asked.get(part) ?? ""];
    const at = find(key);
    if (at >= 0) showPart(at);
    else showLost(`There is no ${part} “${key}” in this atlas.`, key);
  } else if (asked.has("from") || asked.has("to")) showRoute(asked.get("from") ?? "", asked.get("to") ?? "");
  else if (location.hash && query === null) showLost(`Nothing in this atlas has the address ${location.hash}.`);
  else showContents();
  const kept = search.value.trim();
  if (kept) panel.prepend(element("p.back", link(searchAddress(kept), `← Matches for “${kept}”`)));
}

// A search takes one place in the history, however many keys it took.
search.addEventListener("input", () => {
  const address = search.value.trim() ? searchAddress(search.value.trim()) : "#";
  history[location.hash.startsWith("#search=") ? "replaceState" : "pushState"](null, "", address);
  showAddress();
});
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && search.value.trim()) {
    const found = element("div", ...listMatches(matches(search.value)));
    const best = found.querySelector("a")?.getAttribute("href");
    visit(best ?? searchAddress(search.value.trim()));
  } else if (event.key === "ArrowDown") {
    event.preventDefault();
    panel.querySelector("a")?.focus();
  }
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    search.select();
  } else if (event.key === "Escape") {
    search.value = "";
    map.focus();
    visit(location.hash.startsWith("#search=") ? "" : location.hash);
  }
});
// A link to the address that is already showing fires no event of its own.
document.querySelector("aside")?.addEventListener("click", (event) => {
  const address = /** @type {Element} */ (event.target).closest("a")?.hash;
  if (address === "") frameAll();
  if (address === location.hash) showAddress();
});
byId("show-key").addEventListener("click", () => {
  byId("show-key").ariaExpanded = String(byId("key").classList.toggle("open"));
});
addEventListener("hashchange", showAddress);
// The whole of a large world is too small to read on a phone.
const ground = layers.find((it) => it.name === "The surface");
if (ground && map.clientWidth < 500) frame(ground.corner, ground.size);
else frameAll();
showAddress();
