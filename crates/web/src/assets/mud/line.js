// Editing in the input line: history, completion and pasting.

import { button, find } from "../dom.js";
import { History, completions } from "./typing.js";

const MOST_SUGGESTIONS = 5;
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;

export class Line {
  field = find("line", HTMLInputElement);
  history = new History([]);
  /** @type {string[]} The world's words. */
  words = [];
  /** @type {string[]} */
  names = [];

  #suggestions = find("suggestions", HTMLElement);
  /** @type {ReturnType<typeof completions> | undefined} What more presses of Tab will give. */
  #untried;
  #enter;

  /** @param {(lines: string[]) => void} enter Takes the whole lines of a paste. */
  constructor(enter) {
    this.#enter = enter;
    this.field.addEventListener("keydown", (event) => this.#press(event));
    this.field.addEventListener("input", () => this.#suggest());
    this.field.addEventListener("paste", (event) => this.#paste(event, event.clipboardData?.getData("text")));
    this.field.addEventListener("drop", (event) => this.#paste(event, event.dataTransfer?.getData("text")));
    // A phone's keyboard pastes as if it were typing.
    this.field.addEventListener("beforeinput", (event) => this.#paste(event, event.data));
  }

  /** @param {string} text */
  show(text) {
    this.field.value = text;
    this.#untried = undefined;
    this.#suggestions.replaceChildren();
  }

  /**
   * Begins a command for the player to finish.
   * @param {string} before What goes before the cursor.
   * @param {string} after
   */
  draft(before, after) {
    this.show(before + after);
    this.field.focus();
    this.field.setSelectionRange(before.length, before.length);
  }

  /** Keeps nothing of the last player's. */
  forget() {
    [this.history, this.words, this.names] = [new History([]), [], []];
    find("completed", HTMLElement).textContent = "";
  }

  /**
   * As in a terminal, each whole line is entered and the rest waits for Enter.
   * @param {Event} event
   * @param {string | null | undefined} text
   */
  #paste(event, text) {
    if (!text || !LINE_BREAK.test(text)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.field;
    const whole = value.slice(0, selectionStart ?? 0) + text + value.slice(selectionEnd ?? 0);
    const lines = whole.split(LINE_BREAK);
    this.show(lines.pop() ?? "");
    // An empty line would repeat the command before it.
    this.#enter(lines.filter((line) => line.trim()));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      this.show(this.history.walk(event.key === "ArrowUp" ? -1 : 1, this.field.value));
      event.preventDefault();
    } else if (event.key === "Tab" && this.#complete()) {
      event.preventDefault();
    }
  }

  /** Offers each word once. After the last, Tab moves on as usual, so the field is no trap. */
  #complete() {
    const [next, ...rest] = this.#untried ?? this.#choices();
    if (!next) return false;
    this.show(next.line);
    this.#untried = rest;
    find("completed", HTMLElement).textContent = next.word;
    return true;
  }

  #choices() {
    const { value, selectionStart } = this.field;
    return selectionStart === value.length ? completions(value, [...this.words, ...this.names]) : [];
  }

  #suggest() {
    this.#untried = undefined;
    // One letter is usually a whole command, such as `n`.
    const choices = /\w\w$|\/\w*$/.test(this.field.value) ? this.#choices() : [];
    const offer = choices.slice(0, MOST_SUGGESTIONS).map(({ word, line }) => {
      return button(word, () => this.show(line), { tabindex: -1 });
    });
    this.#suggestions.replaceChildren(...offer);
  }
}
