// The menu that a tapped word opens. Its verbs come from the game, and are the same for every thing.

import { button, find } from "../dom.js";

/** @import { Verb, Verbs } from "./connection.js" */
/** @import { Entry } from "./entry.js" */

const MOST_PLAYERS = 12;
const BLANK = /\{(thing|anyone)\}/;

export class VerbMenu {
  /** @type {Verbs} */
  verbs = { thing: [], carried: [], player: [], way: [] };
  /** @type {Record<"nearby" | "carried" | "players", string[]>} */
  known = { nearby: [], carried: [], players: [] };

  #dialog = find("menu", HTMLDialogElement);
  #entry;

  /** @param {Entry} entry */
  constructor(entry) {
    this.#entry = entry;
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && this.close());
    find("menu-close", HTMLElement).addEventListener("click", () => this.close());
  }

  /**
   * @param {string} word
   * @param {string} kind
   * @param {DOMRect} near On a wide screen, the menu opens beside this.
   */
  open(word, kind, near) {
    const name = kind === "player" ? word : word.toLowerCase().replace("-", "");
    if (!this.#entry.isPlaying || !(kind in this.verbs)) return;
    const isHeld = kind === "thing" && this.known.carried.includes(name);
    // One may be carried, and another lie here.
    const more = isHeld && this.known.nearby.includes(name) ? this.verbs.thing.slice(0, 1) : [];
    const verbs = [...more, ...this.verbs[isHeld ? "carried" : /** @type {keyof Verbs} */ (kind)]];
    const filled = verbs.map(([caption, command]) => /** @type {Verb} */ ([caption, command.replace("{}", () => name)]));
    this.#offer(name, filled, name, ["", ` ${name}`]);
    this.#dialog.showModal();
    const { width, height } = this.#dialog.getBoundingClientRect();
    const top = near.bottom + height < innerHeight ? near.bottom : Math.max(8, near.top - height);
    this.#dialog.style.setProperty("--left", `${Math.min(near.left, innerWidth - width - 8)}px`);
    this.#dialog.style.setProperty("--top", `${top}px`);
  }

  close() {
    this.#dialog.close();
  }

  /**
   * @param {string} title
   * @param {Verb[]} verbs
   * @param {string} name What was tapped.
   * @param {[string, string]} draft What goes either side of the cursor, if they would rather type.
   */
  #offer(title, verbs, name, draft) {
    const buttons = verbs.map(([caption, command]) => {
      const isUnfinished = BLANK.test(command) || command.endsWith(" ");
      return button(isUnfinished ? `${caption}…` : caption, () => this.#take(command, name));
    });
    const type = button("Type…", () => {
      this.close();
      this.#entry.line.draft(...draft);
    });
    type.className = "aside";
    find("menu-title", HTMLElement).textContent = title;
    find("menu-verbs", HTMLElement).replaceChildren(...buttons, type);
  }

  /**
   * @param {string} command
   * @param {string} name
   */
  #take(command, name) {
    const [start, blank] = command.split(BLANK);
    if (blank) {
      const { nearby, carried, players } = this.known;
      const words = new Set(blank === "thing" ? [...carried, ...nearby] : [...nearby, ...players.slice(0, MOST_PLAYERS)]);
      words.delete(name);
      this.#offer(`${start}…`, [...words].map((word) => [word, start + word]), name, [start, ""]);
      find("menu-title", HTMLElement).focus();
      return;
    }
    this.close();
    if (command.endsWith(" ")) this.#entry.line.draft(command, "");
    else this.#entry.obey(command);
  }
}
