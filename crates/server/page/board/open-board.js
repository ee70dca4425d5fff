// The board that is open: its latest scene, tick and verdict, kept in step with the core.

import { Unreachable } from "../host/host.js";
import { attempt, dismiss, messageOf, notify } from "../ui/notices.js";

/** @import { Host } from "../host/host.js" */
/** @import { Action, Control, Frame, Gesture, Scene, Update, Verdict } from "../protocol.js" */

/** @typedef {(before: Scene, update: Update) => void} SceneListener */

/** The actions after which the view may be another, while the text is the same. */
const ONLY_LOOKING = ["enter", "leave", "run"];
/** The time until a grading first shows its progress, and between updates of that. */
const PROGRESS_INTERVAL_MS = 1000;

/** An open board. It fires `change` whenever there is something new to show. */
export class OpenBoard extends EventTarget {
  /**
   * The latest verdict. While `isGrading` it is of an earlier version, and it is dropped once `progress` is set.
   * @type {Verdict | null}
   */
  verdict = null;
  isGrading = false;
  /**
   * The state of a grading that has taken more than `PROGRESS_INTERVAL_MS`.
   * @type {{ description: string | null, elapsedSeconds: number } | null}
   */
  progress = null;
  /**
   * Why the file could not be read when it last changed.
   * @type {string | null}
   */
  trouble = null;
  #signal;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {SceneListener[]} */
  #sceneListeners = [];
  #gradings = 0;
  #timer = 0;

  /**
   * @param {Host} host
   * @param {string} path
   * @param {AbortSignal} signal Closes it.
   */
  static async open(host, path, signal) {
    signal.throwIfAborted();
    const { scene, frame, notice } = await host.ask("board", { path, action: { type: "open" } });
    signal.throwIfAborted();
    if (!scene) throw new Error(`${path} could not be opened`);
    if (notice) notify(notice);
    return new OpenBoard(host, path, scene, frame, signal);
  }

  /**
   * @param {Host} host
   * @param {string} path
   * @param {Scene} scene
   * @param {Frame | null} frame
   * @param {AbortSignal} signal
   */
  constructor(host, path, scene, frame, signal) {
    super();
    this.host = host;
    this.path = path;
    this.scene = scene;
    this.frame = frame;
    this.#signal = signal;
    host.addEventListener("change", () => this.#refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.#schedule(), { signal });
    void this.#grade();
    this.#schedule();
  }

  /** The running board, unless it is hidden or cannot run. */
  get tick() {
    return this.frame?.board ?? null;
  }

  /** The diagnostics of this very version. Those of a fill-in wait until it is filled. */
  get diagnostics() {
    return this.isGrading || this.verdict?.isUnfilled ? [] : (this.verdict?.diagnostics ?? []);
  }

  /** Whether gestures can change what is in view. */
  get isEditable() {
    const { isSnapshot, isBroken, trail } = this.scene;
    return !isSnapshot && !isBroken && trail.length === 0 && this.tick !== null;
  }

  /** @param {SceneListener} listener */
  onScene(listener) {
    this.#sceneListeners.push(listener);
  }

  /**
   * Carries out an action after those before it. A refusal is thrown.
   * @param {Action} action
   */
  request(action) {
    const done = this.#queue.then(async () => {
      // The core has one board open for each tab, so a late request would take the next one's place.
      this.#signal.throwIfAborted();
      const update = await this.host.ask("board", { path: this.path, action });
      this.#take(update, action);
      return update;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Carries out an action, and tells the user if it is refused.
   * @param {Action} action
   */
  act(action) {
    return attempt(this.request(action));
  }

  /** @param {Gesture} gesture */
  edit(gesture) {
    dismiss();
    return this.act({ type: "edit", gesture });
  }

  /** @param {Control} control */
  run(control) {
    return this.act({ type: "run", control });
  }

  /**
   * @param {Update} update
   * @param {Action} action
   */
  #take(update, action) {
    if (this.#signal.aborted) return;
    const [before, { scene, frame, notice }] = [this.scene, update];
    if (notice) notify(notice);
    if (scene || frame) this.frame = frame;
    if (scene) {
      this.scene = scene;
      for (const listener of this.#sceneListeners) listener(before, update);
      if (!ONLY_LOOKING.includes(action.type) || scene.version !== before.version) void this.#grade();
    }
    if (scene || frame) {
      this.#schedule();
      this.#announce();
    }
  }

  async #refresh() {
    const trouble = await this.request({ type: "refresh" }).then(
      () => null,
      (error) => (error instanceof Unreachable ? null : messageOf(error)),
    );
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#announce();
  }

  async #grade() {
    const own = ++this.#gradings;
    const startTime = performance.now();
    [this.isGrading, this.progress] = [true, null];
    const progressTimer = setInterval(() => this.#pollProgress(own, startTime), PROGRESS_INTERVAL_MS);
    // A later grading stops this one, which then fails.
    const verdict = await this.host.ask("grade", { path: this.path, text: this.scene.text }).catch(() => null);
    clearInterval(progressTimer);
    if (own !== this.#gradings) return;
    [this.verdict, this.isGrading, this.progress] = [verdict, false, null];
    this.#announce();
  }

  /**
   * Updates `progress`, if grading number `gradingId` is still the one that is running.
   * @param {number} gradingId
   * @param {number} startTime Its start, by `performance.now()`.
   */
  async #pollProgress(gradingId, startTime) {
    const isCurrent = () => gradingId === this.#gradings && this.isGrading && !this.#signal.aborted;
    if (!isCurrent() || document.hidden) return;
    const description = await this.host.ask("progress", {}).catch(() => null);
    if (!isCurrent()) return;
    const elapsedSeconds = Math.round((performance.now() - startTime) / 1000);
    [this.verdict, this.progress] = [null, { description, elapsedSeconds }];
    this.#announce();
  }

  /** Lets time pass while the board is busy and someone can see it. */
  #schedule() {
    clearTimeout(this.#timer);
    const interval = this.tick?.interval ?? null;
    if (interval === null || document.hidden) return;
    const advance = () => this.request({ type: "run", control: { type: "advance" } }).catch(() => {});
    this.#timer = setTimeout(advance, interval);
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
