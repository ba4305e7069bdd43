// What a published page adds to the MUD page: a menu for saves and worlds, and news of its storage.

import { button, find, html } from "../assets/dom.js";
import { dropped, pick, readAll } from "./files.js";
import { game } from "./game.js";
import { reasonOf } from "./player.js";
import { forgetWorld, keepWorld, keptTitles, loadWorld } from "./worlds.js";

/** @import { Picked } from "./files.js" */
/** @import { Source } from "./worlds.js" */

const TROUBLES = {
  full: "This browser’s storage is full, so your latest progress is not being kept.",
  blocked: "This browser is blocking storage, so your progress is not being kept.",
};

/** @param {(Node | string)[]} children */
const row = (...children) => html("div", { class: "choices" }, ...children);

/**
 * @param {string} heading
 * @param {(Node | string)[]} children
 */
const section = (heading, ...children) => html("section", {}, html("h2", { class: "label" }, heading), ...children);

/** @param {boolean} isMudlark Whether the page is mudlark itself, and not one world's. */
export const addMenu = (isMudlark) => new Menu(isMudlark);

class Menu {
  #dialog = html("dialog", { id: "published-menu", "aria-label": "Menu" });
  #reply = html("div", { role: "alert" });
  #worlds = html("ul");
  #notices = html("div", { class: "terms" });
  #trouble = html("p", { id: "published-trouble", role: "alert" });
  #slow = html("p", { id: "published-slow", role: "status" });
  #download = button("Download a save", () => this.#export());
  #rescue = button("Download a save", () => this.#export());
  #isMudlark;

  /** @param {boolean} isMudlark */
  constructor(isMudlark) {
    this.#isMudlark = isMudlark;
    const openSave = () => button("Open a save", () => pick({}, (it) => this.#attempt(() => this.#openSave(it))));
    /** @type {(caption: string, choices: Record<string, string>) => HTMLElement} */
    const openWorld = (caption, choices) => {
      return button(caption, () => pick(choices, (it) => this.#attempt(() => this.#openFiles(it))));
    };
    const saves = section(
      "Your game",
      html("p", {}, "It is kept in this browser as you play. A save takes it to another browser, or to a terminal."),
      row(this.#download, openSave()),
    );
    const worlds = section(
      "Worlds",
      this.#worlds,
      html("p", {}, "Open a ZIP or a world’s files, or drop them on the page. They never leave this device."),
      row(openWorld("Open a world", { multiple: "" }), openWorld("Open a folder", { webkitdirectory: "" })),
    );
    const close = row(button("Close", () => this.#dialog.close()));
    this.#dialog.append(this.#reply, saves, isMudlark ? worlds : "", this.#notices, close);
    this.#dialog.addEventListener("close", () => this.#reply.replaceChildren());
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
    document.body.append(this.#dialog);

    const wumpus = find("wumpus", HTMLAnchorElement);
    wumpus.hidden = !isMudlark;
    wumpus.after(Object.assign(button("Menu", () => this.#show()), { id: "published-opener" }));
    find("offers", HTMLElement).prepend(this.#trouble, this.#rescue, this.#slow);
    const starts = row(isMudlark ? openWorld("Open a world", { multiple: "" }) : "", openSave());
    find("entry", HTMLElement).after(Object.assign(starts, { id: "published-starts" }));

    game.onChange = () => this.#update();
    this.#update();
    this.#takeDrops();
    window.addEventListener("beforeunload", (event) => {
      if (game.store?.trouble && game.store.hasUnwritten) event.preventDefault();
    });
  }

  /**
   * Opens the menu, to say what went wrong.
   * @param {string} reason Any lines after its first keep their spacing.
   * @param {HTMLElement[]} choices
   */
  complain(reason, ...choices) {
    const [first, ...rest] = reason.split("\n");
    const sentence = `${first.charAt(0).toUpperCase()}${first.slice(1)}${/[.?]$/.test(first) ? "" : "."}`;
    // A caret must stay under what it points at, so only the other lines may wrap.
    const lines = rest.join("\n").trim().split("\n").map((line) => {
      return html("span", { class: /^[\d ]+\|/.test(line) ? "source" : "" }, `${line}\n`);
    });
    const details = rest.length > 0 ? html("pre", { tabindex: 0 }, ...lines) : "";
    this.#show();
    this.#reply.replaceChildren(html("p", {}, sentence), details, row(...choices));
    this.#dialog.scrollTop = 0;
  }

  async #show() {
    this.#notices.textContent = game.world?.notices.join("\n\n") ?? "";
    if (!this.#dialog.open) this.#dialog.showModal();
    if (!this.#isMudlark) return;
    const opened = (await keptTitles()).map((title) => {
      const forget = button("Remove", () => this.#attempt(() => forgetWorld(title).then(() => this.#show())));
      forget.ariaLabel = `Remove ${title}`;
      return html("li", {}, html("a", { href: `?${new URLSearchParams({ world: title })}` }, title), forget);
    });
    this.#worlds.replaceChildren(html("li", {}, html("a", { href: "?" }, "FORESHORE")), ...opened);
  }

  #update() {
    const trouble = game.store?.trouble;
    /** @type {[HTMLElement, string][]} */
    const texts = [
      [this.#trouble, trouble ? TROUBLES[trouble] : ""],
      [this.#slow, game.isSlow && game.player ? "Thinking…" : ""],
      [find("again", HTMLElement), game.state === "lost" ? "Play here instead" : "Play again"],
    ];
    // A screen reader would say them again.
    for (const [element, text] of texts) if (element.textContent !== text) element.textContent = text;
    this.#download.disabled = !game.player;
    this.#rescue.hidden = !game.player || !trouble;
  }

  #takeDrops() {
    const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
    window.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    window.addEventListener("drop", (event) => {
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      const found = dropped(event.dataTransfer);
      this.#attempt(async () => this.#openFiles(await found));
    });
  }

  /** @param {() => Promise<unknown>} action */
  #attempt(action) {
    action().catch((error) => this.complain(reasonOf(error)));
  }

  #export() {
    this.#dialog.close();
    game.send({ type: "line", text: "/export" });
  }

  /** @param {Picked[]} picked A save, or a world. */
  async #openFiles(picked) {
    const isSave = picked.length === 1 && /^\s*\{/.test(await picked[0].file.slice(0, 64).text());
    if (isSave || !this.#isMudlark) return this.#openSave(picked);
    return this.#openWorld({ files: await readAll(picked) });
  }

  /** @param {Picked[]} picked */
  async #openSave(picked) {
    if (picked.length !== 1) throw new Error("a save is one file");
    await game.import((await readAll(picked))[0].bytes);
    this.#leave();
  }

  /**
   * @param {Source} source
   * @returns {Promise<void>}
   */
  async #openWorld(source) {
    const { title, choices } = await loadWorld(source);
    if (choices) {
      const offer = (/** @type {string} */ name) => {
        return button(name, () => this.#attempt(() => this.#openWorld({ ...source, name })));
      };
      return this.complain("Those files hold several worlds. Which will you play?", ...choices.map(offer));
    }
    const isKept = await keepWorld(title, source);
    await game.close();
    game.choose(source, title);
    history.replaceState(null, "", `?${new URLSearchParams({ world: title })}`);
    this.#leave();
    find("again", HTMLElement).click();
    if (!isKept) this.complain("This browser cannot keep that world, so you will have to open it again next time.");
  }

  #leave() {
    this.#dialog.close();
    find("line", HTMLElement).focus();
  }
}
