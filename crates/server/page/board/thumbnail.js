// A small picture of a piece or a part.

import { h } from "../ui/dom.js";
import { paintPieces } from "./paint.js";
import { Pen, readTheme } from "./pen.js";

/** @import { Drawing } from "../protocol.js" */

/** Its width and height in pixels. */
const [WIDTH, HEIGHT] = [132, 84];

/** @param {Drawing | null} drawing With none, the picture is blank. */
export function thumbnail(drawing) {
  const canvas = h("canvas", { class: "thumbnail", width: WIDTH, height: HEIGHT, "aria-hidden": true });
  if (!drawing) return canvas;
  const { width, height } = drawing;
  const scale = Math.min(64, (WIDTH - 12) / width, (HEIGHT - 12) / height);
  const origin = { x: (WIDTH - width * scale) / 2, y: (HEIGHT - height * scale) / 2 };
  const pen = new Pen(canvas, { width: WIDTH, height: HEIGHT, scale, origin }, readTheme());
  paintPieces(pen, { ...drawing, pins: [] }, [0, 0, width, height]);
  return canvas;
}
