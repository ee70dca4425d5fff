// The pane of `build` and `shrink`. A search goes in rounds, each from the best board so far.

import { button, fill, h } from "../ui/dom.js";
import { messageOf } from "../ui/notices.js";
import { inline, sentence } from "../ui/prose.js";

/** @import { Found } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** The effort of each round. The first are quick, so that there is soon something to show. */
const ROUNDS = [1, 1, 2, 2, 4, 4, 8, 8];

/** A search, and the best board that it has found. The file changes only when the user takes that. */
export class SearchPane {
  title = "Search";
  #board;
  #keepsParts = h("input", { type: "checkbox", checked: true });
  #partsChoice = h("label", {}, this.#keepsParts, " Keep parts as boxes");
  #progress = h("progress", { max: ROUNDS.reduce((sum, it) => sum + it), "aria-label": "Search" });
  #status = h("p", { role: "status" });
  #shrink = button("Shrink this board", () => this.#search(false));
  #build = button("Build one for me", () => this.#search(true));
  #stop = button("Stop", () => this.#halt());
  #use = button("Use this board", () => this.#take(), { class: "primary" });
  /**
   * The search that is running.
   * @type {AbortController | null}
   */
  #running = null;
  /** @type {(Found & { base: string }) | null} */
  #best = null;

  /**
   * @param {OpenBoard} board
   * @param {AbortSignal} signal
   */
  constructor(board, signal) {
    this.#board = board;
    const about =
      "relayc can look for a smaller board, or make one from the stage. Its result counts apart from your own best.";
    this.element = h(
      "div",
      { class: "search" },
      this.#progress,
      this.#status,
      h("div", { class: "row" }, this.#use, this.#stop, this.#shrink, this.#build, this.#partsChoice),
      h("p", { class: "aside" }, about),
    );
    signal.addEventListener("abort", () => this.#halt());
  }

  isOffered() {
    const { stage, isSnapshot } = this.#board.scene;
    return !isSnapshot && (stage?.isFree ?? true);
  }

  update() {
    const [{ scene, verdict }, isRunning] = [this.#board, this.#running !== null];
    this.#shrink.hidden = isRunning;
    this.#shrink.disabled = verdict?.outcome !== "pass";
    this.#build.hidden = isRunning || !scene.stage;
    this.#partsChoice.hidden = isRunning || !scene.hasParts;
    this.#stop.hidden = this.#progress.hidden = !isRunning;
    this.#use.hidden = !this.#best;
  }

  /** @param {boolean} isBuild */
  async #search(isBuild) {
    const { host, path, scene } = this.#board;
    const { signal } = (this.#running = new AbortController());
    const keepsParts = !isBuild && scene.hasParts && this.#keepsParts.checked;
    [this.#best, this.#progress.value] = [null, 0];
    try {
      for (const [seed, effort] of ROUNDS.entries()) {
        this.#say(`Round ${seed + 1} of ${ROUNDS.length}.`);
        /** @type {string} */
        const text = this.#best?.text ?? scene.text;
        const area = this.#best?.area ?? (isBuild ? null : scene.size?.[1]);
        const round = { path, text, isBuild: isBuild && seed === 0, keepsParts, effort, seed };
        /** @type {Found} */
        const found = await host.ask("search", round);
        if (signal.aborted) return;
        if (found.area < (area ?? Infinity)) this.#best = { ...found, base: scene.version };
        this.#progress.value += effort;
        // Later rounds shrink the best board, which they need a pass for.
        if (this.#best?.isUnproved) return this.#end("It made a board that it cannot prove, which is not a pass.");
      }
      this.#end(this.#best ? "Done." : "It found nothing smaller.");
    } catch (error) {
      if (!signal.aborted) this.#end(sentence(messageOf(error)));
    }
  }

  #halt() {
    if (!this.#running) return;
    this.#board.host.ask("stop", { job: "search" }).catch(() => {});
    this.#end("Stopped.");
  }

  /** @param {string} outcome */
  #end(outcome) {
    this.#running?.abort();
    this.#running = null;
    this.#say(outcome);
  }

  async #take() {
    const best = this.#best;
    this.#halt();
    if (!best || !(await this.#board.act({ type: "setText", text: best.text, base: best.base }))) return;
    this.#best = null;
    this.#say(this.#board.scene.text === best.text ? "It is on the board. Undo brings yours back." : "");
  }

  /** @param {string} words */
  #say(words) {
    fill(this.#status, inline(words), this.#best && ` The best so far is ${this.#best.size}, area ${this.#best.area}.`);
    this.update();
  }
}
