// The world as the page holds it, and the addresses of its parts.

/**
 * These mirror entries.rs. Each number is a position in one of the lists of `Details`.
 * @typedef {[number, number]} Point
 * @typedef {{room: number} | {list: number}} Place
 * @typedef {{name: string, corner: Point, size: Point}} Region
 * @typedef {{directions: string, condition: string, to: Place?, result: string, text: number?,
 *   source: string}} Exit
 * @typedef {{name: string, title: string, source: string, region: number, centre: Point,
 *   flags: string[], text: number?, exits: Exit[], fixtures: number[]}} Room
 * @typedef {{label: string, source: string, kind: number, facts: string[], start: Place?,
 *   inside: number?, descriptions: [number, number][]}} Thing
 * @typedef {{name: string, class: number?, rules: number[]}} Word
 * @typedef {{line: string, source: string, texts: number[], places: Place[]}} Rule
 * @typedef {{regions: Region[], rooms: Room[], objects: Thing[], kinds: Word[], classes: Word[],
 *   rules: Rule[], texts: string[], lists: number[][]}} Details
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Details} */
const details = JSON.parse(byId("details").textContent ?? "");
export const { regions, rooms, objects, kinds, classes, rules, texts, lists } = details;

/** @param {number} room */
export const addressOf = (room) => `#room=${encodeURIComponent(rooms[room].name)}`;

/** Shows an address, even if it is the present one. @param {string} address */
export function visit(address) {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}
