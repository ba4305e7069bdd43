// The input line, the password field that takes its place, and the buttons that answer a question.
//
// A line goes only in answer to a prompt, so it is always known whether it is a password.

import { button, find } from "../dom.js";
import { Line } from "./line.js";

/** @import { Prompt } from "./connection.js" */

/**
 * @typedef {object} Answer
 * @property {string} text
 * @property {"line" | "password" | "tap" | "choice"} from
 * @property {string} [shown] What the transcript says for it, if not its text.
 */

/**
 * @typedef {object} Link
 * @property {boolean} hasPasswords Without them, nothing that is typed ahead needs guarding.
 * @property {(text: string) => boolean} accepts Whether a line can be taken, to be sent in its turn.
 * @property {(text: string, hidden: boolean, shown: string) => boolean} send Whether it went.
 */

const LAPSED = "No password is wanted now, so nothing typed here is sent. Press Enter to carry on.";
const NOT_SENT = "What you typed ahead did not fit this question, so it was not sent.";

/**
 * Whether a prompt asks something, and is not just a mark such as `*`.
 * @param {Prompt} prompt
 */
export const isQuestion = (prompt) => /\p{L}/u.test(prompt.text);

export class Entry {
  line = new Line((lines) => lines.forEach((text) => this.#enter({ text, from: "line" })));
  isPlaying = false;

  #password = find("password", HTMLInputElement);
  #remark = find("remark", HTMLElement);
  /** @type {Prompt | undefined} The one that is waiting for an answer. */
  #prompt;
  #lastAnswered = "";
  /** @type {Answer[]} */
  #ahead = [];
  /** The question for a password has gone, but the player may not have looked up from typing it. */
  #hasLapsed = false;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    const form = find("entry", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    form.addEventListener("keydown", ({ key }) => key === "Escape" && this.#abandon());
    // A phone's keyboard stays up only if the field keeps the focus.
    for (const holder of [form, find("choices", HTMLElement)]) {
      holder.addEventListener("mousedown", (event) => event.target !== this.#field && event.preventDefault());
    }
  }

  get #field() {
    return this.#password.hidden ? this.line.field : this.#password;
  }

  /** What has been typed since a name was given, which may be the start of a password. */
  get #masked() {
    return this.line.field.matches(".masked") ? this.line.field.value : "";
  }

  focus() {
    this.#field.focus();
  }

  /** @param {Prompt} prompt */
  ask(prompt) {
    if (this.#ahead[0]?.from === "line" && !this.#fitsAhead(this.#ahead[0].text, prompt)) {
      this.#ahead = [];
      this.#remark.textContent = NOT_SENT;
    }
    const isStray = this.#masked && this.#ahead.length === 0 && !this.#fitsAhead(this.#masked, prompt);
    if (!prompt.hidden && (this.#prompt?.hidden || this.#password.value || isStray)) this.#lapse();
    this.#prompt = prompt;
    this.#sendNext();
    if (this.#prompt) this.#show(prompt);
  }

  /** The connection is being opened again, and will ask the same question. */
  awaitPrompt() {
    this.#prompt = undefined;
  }

  /** The connection has gone, and with it any question. */
  reset() {
    if (!this.#password.hidden || this.#masked) this.#lapse();
    [this.#prompt, this.#ahead, this.#lastAnswered] = [undefined, [], ""];
    this.#show({ text: "", hidden: false });
    this.line.field.placeholder = "";
  }

  /**
   * Gives the game a command that was tapped, unless it is asking something else.
   * @param {string} text
   * @param {string} [shown]
   */
  obey(text, shown) {
    if (this.#hasLapsed) this.#abandon();
    this.#enter({ text, from: "tap", shown });
  }

  /**
   * Answers the first question, going back to it if need be.
   * @param {string} text
   */
  beginAgain(text) {
    const back = this.#prompt?.choices?.filter(([, line]) => line === "") ?? [];
    this.#choose([...back, [text, text]]);
  }

  /** @param {[string, string][]} choices */
  #choose(choices) {
    if (!this.#prompt) return;
    this.#abandon();
    for (const [caption, text] of choices) this.#enter({ text, from: "choice", shown: caption.toLowerCase() });
  }

  #submit() {
    const { value: text } = this.#field;
    if (this.#hasLapsed) {
      this.#abandon();
      this.#link.accepts("");
    } else if (this.#enter({ text, from: this.#password.hidden ? "line" : "password" })) {
      this.#clear();
    }
  }

  /** @param {Answer} answer */
  #enter(answer) {
    if (!this.#link.accepts(answer.text)) return false;
    this.#remark.textContent = "";
    this.#ahead.push(answer);
    this.#sendNext();
    return true;
  }

  /**
   * A line that was typed before its question was seen may be a password, after a mistyped name.
   * @param {string} text
   * @param {Prompt} prompt
   */
  #fitsAhead(text, { text: question, hidden, choices }) {
    if (!this.#link.hasPasswords) return true;
    if (!this.isPlaying && question === this.#lastAnswered) return false;
    const answer = text.trim().toLowerCase();
    return hidden || !choices || choices.some(([, line]) => [line, line.replace("/", "")].some((it) => it.startsWith(answer)));
  }

  #sendNext() {
    const prompt = this.#prompt;
    if (!prompt) return;
    const isAsking = prompt.hidden || prompt.choices !== undefined;
    const unwanted = [isAsking && "tap", !prompt.hidden && "password"];
    this.#ahead = this.#ahead.filter(({ from }) => !unwanted.includes(from));
    const next = this.#ahead.shift();
    if (!next) return;
    const shown = next.shown ?? (prompt.hidden && next.text ? "••••••" : next.text);
    if (!this.#link.send(next.text, prompt.hidden, shown)) return;
    [this.#prompt, this.#lastAnswered] = [undefined, prompt.text];
    if (next.from === "line" && this.isPlaying && !isAsking) this.line.history.add(next.text);
    this.line.field.classList.toggle("masked", this.#link.hasPasswords && !this.isPlaying);
  }

  /** @param {Prompt} prompt */
  #show(prompt) {
    const [before, hadFocus] = [this.#field, document.activeElement === this.#field];
    this.line.field.hidden = prompt.hidden || this.#hasLapsed;
    this.#password.hidden = !this.line.field.hidden;
    if (this.#field !== before) {
      // What was typed ahead may become a password, but a password must never become visible.
      this.#password.value = prompt.hidden ? this.line.field.value : "";
      this.line.show("");
      if (hadFocus) this.focus();
    }
    const [asks, mark] = [isQuestion(prompt), prompt.text.trim()];
    this.#field.setAttribute("aria-label", asks ? mark : "Command");
    this.#password.placeholder = this.#hasLapsed ? "" : "Password";
    this.line.field.placeholder = asks ? mark : "What now? Try /help";
    this.line.field.classList.toggle("asks", asks);
    this.line.field.classList.remove("masked");
    find("prompt", HTMLElement).textContent = asks || mark === "*" || !mark ? "›" : mark;

    const buttons = (prompt.choices ?? []).map((choice) => button(choice[0], () => this.#choose([choice])));
    find("choices", HTMLElement).replaceChildren(...buttons);
  }

  #lapse() {
    this.#hasLapsed = true;
    this.#password.value = "";
    this.#remark.textContent = LAPSED;
  }

  /** Drops all that has been typed and not sent. */
  #abandon() {
    const hadLapsed = this.#hasLapsed;
    [this.#ahead, this.#hasLapsed, this.#remark.textContent] = [[], false, ""];
    this.#clear();
    if (hadLapsed) this.#show(this.#prompt ?? { text: "", hidden: false });
  }

  #clear() {
    this.#password.value = "";
    this.line.show("");
  }
}
