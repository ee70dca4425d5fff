// Draws simple shapes on a canvas whose unit is one cell, in the colours of the style sheet.

/** @import { Rect } from "../protocol.js" */
/** @import { Vector } from "./geometry.js" */

const COLOURS = /** @type {const} */ ([
  "text",
  "muted",
  "accent",
  "bad",
  "caution",
  "unproved",
  "surface",
  "plate",
  "edge",
  "piece",
  "low",
  "high",
  "on-high",
]);

/** @typedef {(typeof COLOURS)[number]} Colour */
/** @typedef {Record<Colour, string>} Theme */
/** @typedef {{ fill?: Colour, stroke?: Colour, width?: number, dash?: number[], alpha?: number }} Ink */

/** The smallest text that is worth drawing, in pixels. */
const LEGIBLE = 6.5;

/** Reads the colours that are in force. */
export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  return /** @type {Theme} */ (Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)])));
}

/** A canvas that is set to draw in cells. */
export class Pen {
  /**
   * Clears a canvas, and gives it as many pixels as the screen has there.
   * @param {HTMLCanvasElement} canvas
   * @param {{ width: number, height: number, scale: number, origin: Vector }} view
   * @param {Theme} theme
   */
  constructor(canvas, { width, height, scale, origin }, theme) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(scale, 0, 0, scale, origin.x, origin.y);
    context.lineJoin = "round";
    context.textBaseline = "middle";
    this.context = context;
    /** A cell's size in pixels. */
    this.scale = scale;
    this.theme = theme;
  }

  /**
   * @param {Path2D} path
   * @param {Ink} ink
   */
  path(path, { fill, stroke, width = 0.04, dash = [], alpha = 1 }) {
    const { context, theme } = this;
    const outer = context.globalAlpha;
    context.globalAlpha *= alpha;
    if (fill) {
      context.fillStyle = theme[fill];
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = theme[stroke];
      context.lineWidth = Math.max(width, 0.6 / this.scale);
      context.setLineDash(dash);
      context.stroke(path);
    }
    context.globalAlpha = outer;
  }

  /**
   * @param {Vector[]} points
   * @param {Ink} ink
   */
  line(points, ink) {
    const path = new Path2D();
    for (const { x, y } of points) path.lineTo(x, y);
    this.path(path, ink);
  }

  /**
   * @param {Rect} rect
   * @param {number} inset
   * @param {Ink} ink
   */
  rect([x, y, width, height], inset, ink) {
    const path = new Path2D();
    path.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, Math.min(0.1, 0.25 - inset / 2));
    this.path(path, ink);
  }

  /**
   * @param {Vector} at
   * @param {number} radius
   * @param {Ink} ink
   */
  circle({ x, y }, radius, ink) {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.path(path, ink);
  }

  /**
   * Writes text, unless it would be too small to read.
   * @param {string} text
   * @param {Vector} at
   * @param {{ size: number, colour: Colour, align?: CanvasTextAlign, isUpright?: boolean }} style
   */
  text(text, { x, y }, { size, colour, align = "center", isUpright = false }) {
    const pixels = size * this.scale;
    if (pixels < LEGIBLE) return;
    const { context } = this;
    // A font of a fraction of a pixel would be rounded, so text is drawn in pixels.
    context.save();
    context.translate(x, y);
    context.scale(1 / this.scale, 1 / this.scale);
    if (isUpright) context.rotate(-Math.PI / 2);
    context.font = `600 ${Math.round(pixels)}px ui-monospace, Menlo, Consolas, monospace`;
    context.textAlign = align;
    context.fillStyle = this.theme[colour];
    context.fillText(text, 0, pixels * 0.05);
    context.restore();
  }
}
