// The pane of the board's text, which can be typed in.

import { button, h } from "../ui/dom.js";
import { Unreachable } from "../host/host.js";
import { messageOf, notify } from "../ui/notices.js";
import { download } from "../ui/transfer.js";
import { keepDraft, readDraft } from "./draft.js";

/** @import { Editor } from "./editor.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** How long typing must pause before the text is sent, in milliseconds. */
const PAUSE = 200;

/**
 * A text as a text area holds it.
 * @param {string} text
 */
function withLineFeeds(text) {
  return text.replace(/\r\n?/g, "\n");
}

/** The text, kept the same as the file's unless something typed is still on its way there. */
export class SourcePane {
  title = "Text";
  #area = h("textarea", { "aria-label": "Board text", wrap: "off", spellcheck: "false", autocapitalize: "off" });
  #state = h("span", { class: "aside" });
  #board;
  #editor;
  /**
   * The version that has been typed over, or `null` if the core has all that was typed.
   * @type {string | null}
   */
  #base = null;
  /**
   * What had been typed when the file turned out to have changed. Nothing is sent until the user has chosen.
   * @type {string | null}
   */
  #clash = null;
  #choice = h(
    "div",
    { class: "row", role: "alert" },
    h("span", { class: "problem" }, "The file was changed while you typed."),
    button("Keep mine", () => this.#resolve(true)),
    button("Take the file's", () => this.#resolve(false)),
  );
  #isSending = false;
  #timer = 0;

  /**
   * @param {OpenBoard} board
   * @param {Editor} editor
   * @param {AbortSignal} signal
   */
  constructor(board, editor, signal) {
    this.#board = board;
    this.#editor = editor;
    const save = button("Download", () => download(board.path.replace(/.*\//, ""), this.#text));
    this.element = h(
      "div",
      { class: "source" },
      this.#choice,
      this.#area,
      h("div", { class: "row between" }, this.#state, save),
    );
    this.#area.addEventListener("input", () => this.#typed());
    this.#area.addEventListener("blur", () => {
      editor.set({ textCell: null });
      void this.#send();
    });
    this.#area.addEventListener("focus", () => this.#markCursor());
    document.addEventListener("selectionchange", () => this.#markCursor(), { signal });
    board.host.addEventListener("change", () => this.#send(), { signal });
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault(), { signal });
    board.onScene(() => this.update());
    const draft = readDraft(board.path);
    if (draft) [this.#area.value, this.#base] = [draft.text, draft.base];
    void this.#send();
  }

  isOffered() {
    return true;
  }

  update() {
    const [area, { text, isSnapshot }] = [this.#area, this.#board.scene];
    area.readOnly = isSnapshot;
    this.#choice.hidden = this.#clash === null;
    this.#state.textContent = `${this.#board.path} · ${this.#isUnsaved ? "not saved yet" : "saved"}`;
    if (this.#base !== null || area.value === withLineFeeds(text)) return;
    const { value: old, selectionStart, selectionEnd } = area;
    area.value = text;
    // After a change above it, the cursor keeps its distance from the end.
    const shift = area.value.startsWith(old.slice(0, selectionStart)) ? 0 : area.value.length - old.length;
    area.setSelectionRange(Math.max(0, selectionStart + shift), Math.max(0, selectionEnd + shift));
  }

  /**
   * Puts the cursor at a place in the text.
   * @param {[line: number, column: number]} place
   */
  goTo([line, column]) {
    const lines = this.#area.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
    const offset = before.join("\n").length;
    this.#area.setSelectionRange(offset, offset + 1);
    this.#area.focus();
  }

  get #isUnsaved() {
    return this.#base !== null || this.#board.scene.isUnsaved;
  }

  /** What is in the pane, with the file's own line ends. */
  get #text() {
    return this.#area.value.replaceAll("\n", this.#board.scene.text.includes("\r\n") ? "\r\n" : "\n");
  }

  #typed() {
    this.#base ??= this.#board.scene.version;
    keepDraft(this.#board.path, { text: this.#area.value, base: this.#base });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), PAUSE);
    this.update();
  }

  async #send() {
    const [base, text] = [this.#base, this.#text];
    if (base === null || this.#clash !== null || !(await this.#request(text, base))) return;
    const { scene } = this.#board;
    if (scene.text !== text) this.#clash = text;
    else if (withLineFeeds(text) === this.#area.value) this.#forgetTyping();
    else {
      this.#base = scene.version;
      this.#typed();
    }
    this.update();
    await this.#markCursor();
  }

  /**
   * Gives a text to the core, which sets it aside if the file is no longer the version `base`.
   * @param {string} text
   * @param {string} base
   */
  async #request(text, base) {
    if (this.#isSending) return false;
    this.#isSending = true;
    try {
      await this.#board.request({ type: "setText", text, base });
      return true;
    } catch (error) {
      // The banner tells of a server that has gone, and its return sends the text again.
      if (!(error instanceof Unreachable)) notify(messageOf(error));
      return false;
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {boolean} keepsTyped */
  async #resolve(keepsTyped) {
    if (keepsTyped) {
      [this.#base, this.#clash] = [this.#board.scene.version, null];
      return this.#send();
    }
    // Whatever was typed since the clash is set aside too.
    if (this.#text !== this.#clash && !(await this.#request(this.#text, this.#base ?? ""))) return;
    this.#forgetTyping();
    this.update();
  }

  #forgetTyping() {
    [this.#base, this.#clash] = [null, null];
    keepDraft(this.#board.path, null);
  }

  async #markCursor() {
    if (document.activeElement !== this.#area || this.#base !== null) return;
    const lines = this.#area.value.slice(0, this.#area.selectionStart).split("\n");
    const place = { line: lines.length, column: [...(lines.at(-1) ?? "")].length + 1 };
    const update = await this.#board.request({ type: "locate", ...place }).catch(() => null);
    if (document.activeElement === this.#area) this.#editor.set({ textCell: update?.block ?? null });
  }
}
