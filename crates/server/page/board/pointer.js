// The mouse and fingers on the canvas: one uses the tool, and two, or the wheel, pan and zoom.

import { boxAt, spotAt } from "./geometry.js";

/** @import { Editor } from "./editor.js" */
/** @import { Vector } from "./geometry.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { View } from "./view.js" */

/** How far a press may wander and still be a tap, in pixels. */
const SLOP = 8;

/**
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @param {View} view
 */
export function listenToPointer(board, editor, view) {
  const { canvas, camera } = view;
  /**
   * Where each pointer that is down was last.
   * @type {Map<number, Vector>}
   */
  const down = new Map();
  let [start, isPanning] = [{ x: 0, y: 0 }, false];
  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const pointAt = (/** @type {Vector} */ pixel) => editor.moveTo(spotAt(camera.toCells(pixel)));

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, (start = pixelOf(event)));
    isPanning = down.size > 1 || event.button !== 0;
    if (down.size > 1) editor.set({ drag: editor.drag?.kind === "connect" ? editor.drag : null, showsCursor: false });
    if (isPanning) return;
    pointAt(start);
    editor.press();
  });

  canvas.addEventListener("pointermove", (event) => {
    const [pixel, before] = [pixelOf(event), spread([...down.values()])];
    if (!down.has(event.pointerId)) return pointAt(pixel);
    isPanning ||= editor.tool === "point" && distance(pixel, start) > SLOP;
    down.set(event.pointerId, pixel);
    if (!isPanning) return pointAt(pixel);
    const after = spread([...down.values()]);
    camera.pan({ x: after.middle.x - before.middle.x, y: after.middle.y - before.middle.y });
    if (before.size > 0 && after.size > 0) camera.zoom(after.size / before.size, after.middle);
    view.repaint();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && !isPanning) void editor.release();
  });
  canvas.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    editor.set({ drag: null });
  });
  canvas.addEventListener("pointerleave", (event) => {
    // A finger leaves as it lifts, and the buttons that act on its cell are still to be pressed.
    if (event.pointerType === "mouse" && !editor.drag) editor.set({ showsCursor: false });
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("dblclick", () => {
    const [{ drawing }, { tool, cursor }] = [board.scene, editor];
    const isOnPart = drawing && boxAt(drawing, cursor)?.kind === "part";
    if (isOnPart && (tool === "point" || tool === "select")) void board.act({ type: "enter", at: cursor });
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps of the wheel, with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 5 : 1))) / 600), pixelOf(event));
    view.repaint();
  });
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * The point between the first two pointers, and how far apart they are.
 * @param {Vector[]} pointers
 */
function spread([a = { x: 0, y: 0 }, b = a]) {
  return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, size: distance(a, b) };
}
