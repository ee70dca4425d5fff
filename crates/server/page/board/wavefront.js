// Shows each change of level travelling along its wire. This is only a picture: the core changes a whole net at once.

/** @import { Drawing, Tick } from "../protocol.js" */

/** How long a change takes to reach the end of its wire when no tick follows it, in milliseconds. */
const TRAVEL = 160;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The levels of one drawing, on their way from one tick to the next. */
export class Wavefront {
  #before = "";
  #after = "";
  #start = 0;
  #duration = 0;
  /**
   * The least and the greatest depth of each signal's strokes.
   * @type {Map<number, { first: number, last: number }>}
   */
  #reach = new Map();

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    for (const [, , , signal, , depth] of drawing.strokes) {
      const { first, last } = this.#reach.get(signal) ?? { first: depth, last: depth };
      this.#reach.set(signal, { first: Math.min(first, depth), last: Math.max(last, depth) });
    }
  }

  /**
   * Heads for the levels of a tick.
   * @param {Tick} tick
   * @param {number} now
   */
  follow({ levels, interval }, now) {
    if (levels === this.#after) return;
    [this.#before, this.#after, this.#start] = [this.#after, levels, now];
    this.#duration = this.#before === "" || reducedMotion.matches ? 0 : (interval ?? TRAVEL);
  }

  /** @param {number} now */
  isMoving(now) {
    return now < this.#start + this.#duration;
  }

  /**
   * Gives the level at any depth of any signal, at one moment.
   * @param {number} now
   * @returns {(signal: number, depth: number) => string}
   */
  at(now) {
    const [before, after] = [this.isMoving(now) ? this.#before : this.#after, this.#after];
    const progress = (now - this.#start) / this.#duration;
    return (signal, depth) => {
      const reach = before[signal] === after[signal] ? undefined : this.#reach.get(signal);
      const isAhead = reach && depth > reach.first + progress * (reach.last - reach.first + 1);
      return (isAhead ? before : after)[signal] ?? "z";
    };
  }
}
