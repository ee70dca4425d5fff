// Which part of the board is in view, and how large.

/** @import { Drawing, Rect } from "../protocol.js" */
/** @import { Vector } from "./geometry.js" */

/** The limits on a cell's size in pixels, and the largest that fitting the board gives it. */
const [SMALLEST, LARGEST, LARGEST_FITTED] = [2, 160, 96];
/** The pixels that the controls take at the top and at the bottom, and those left free at each side. */
const [CONTROLS, MARGIN] = [46, 10];

/** A mapping between cells and the pixels of a view. */
export class Camera {
  /** A cell's size in pixels. */
  scale = 40;
  /** Where the board's north-west corner is in the view. */
  origin = { x: 0, y: 0 };
  width = 0;
  height = 0;
  /** Whether the user has left the view as it was last fitted. */
  isFitted = true;

  /** @param {Vector} pixel */
  toCells({ x, y }) {
    return { x: (x - this.origin.x) / this.scale, y: (y - this.origin.y) / this.scale };
  }

  /** @param {Vector} point */
  toPixels({ x, y }) {
    return { x: x * this.scale + this.origin.x, y: y * this.scale + this.origin.y };
  }

  /**
   * The cells in view.
   * @returns {Rect}
   */
  get visible() {
    const { x, y } = this.toCells({ x: 0, y: 0 });
    return [
      Math.floor(x),
      Math.floor(y),
      Math.ceil(this.width / this.scale) + 1,
      Math.ceil(this.height / this.scale) + 1,
    ];
  }

  /**
   * Shows a whole board, with its pins and their names.
   * @param {Drawing} drawing
   */
  fit({ width, height, pins }) {
    const [north = 0, east = 0, south = 0, west = 0] = [0, 1, 2, 3].map((side) =>
      Math.max(0.6, ...pins.filter((pin) => pin.side === side).map((pin) => 1.25 + pin.name.length * 0.2)),
    );
    const [across, down] = [west + width + east, north + height + south];
    const fitted = Math.min((this.width - 2 * MARGIN) / across, (this.height - 2 * CONTROLS) / down);
    this.scale = Math.max(SMALLEST, Math.min(LARGEST_FITTED, fitted));
    this.origin = {
      x: this.width / 2 + (west - across / 2) * this.scale,
      y: this.height / 2 + (north - down / 2) * this.scale,
    };
    this.isFitted = true;
  }

  /**
   * Whether all of a board and its pins is in view.
   * @param {Drawing} drawing
   */
  shows({ width, height }) {
    const [first, last] = [this.toPixels({ x: -0.8, y: -0.8 }), this.toPixels({ x: width + 0.8, y: height + 0.8 })];
    return first.x >= 0 && first.y >= 0 && last.x <= this.width && last.y <= this.height;
  }

  /** @param {Vector} pixels */
  pan({ x, y }) {
    this.origin = { x: this.origin.x + x, y: this.origin.y + y };
    this.isFitted = false;
  }

  /**
   * @param {number} factor
   * @param {Vector} pivot The pixel that stays where it is.
   */
  zoom(factor, pivot = { x: this.width / 2, y: this.height / 2 }) {
    const point = this.toCells(pivot);
    this.scale = Math.max(SMALLEST, Math.min(LARGEST, this.scale * factor));
    const moved = this.toPixels(point);
    this.pan({ x: pivot.x - moved.x, y: pivot.y - moved.y });
  }

  /**
   * Keeps the picture where it is when every cell has got other numbers.
   * @param {Vector} shift
   */
  follow({ x, y }) {
    this.origin = { x: this.origin.x - x * this.scale, y: this.origin.y - y * this.scale };
  }

  /**
   * Pans as little as brings a cell into view.
   * @param {Vector} cell
   */
  reveal(cell) {
    const { x, y } = this.toPixels(cell);
    const into = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(CONTROLS, Math.min(room - CONTROLS - this.scale, at)) - at;
    const by = { x: into(x, this.width), y: into(y, this.height) };
    if (by.x || by.y) this.pan(by);
  }
}
