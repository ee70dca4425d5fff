// Paints what lies over the board: the marks of errors, the selection, the cursor, and the gesture in hand.

import { centre, rectOf, toward } from "./geometry.js";
import { paintPieces } from "./paint.js";

/** @import { Diagnostic, Drawing, Rect } from "../protocol.js" */
/** @import { Drag, Editor } from "./editor.js" */
/** @import { Vector } from "./geometry.js" */
/** @import { Ink, Pen } from "./pen.js" */

/** @type {Ink} */
const TINT = { fill: "accent", alpha: 0.12 };

/**
 * Paints the places of some diagnostics, under the pieces.
 * @param {Pen} pen
 * @param {Diagnostic[]} diagnostics
 * @param {"bad" | "unproved"} errorColour
 */
export function paintMarks(pen, diagnostics, errorColour) {
  const tinted = new Set();
  for (const { marks, isError } of diagnostics) {
    const colour = isError ? errorColour : "caution";
    for (const [index, { x, y, side }] of marks.entries()) {
      const place = String([x, y, side]);
      if (tinted.has(place)) continue;
      tinted.add(place);
      if (side === null) {
        pen.rect([x, y, 1, 1], 0.04, { fill: colour, alpha: 0.14 });
        if (index === 0) pen.rect([x, y, 1, 1], 0.04, { stroke: colour, width: Math.max(0.04, 2 / pen.scale) });
      } else if (index === 0) {
        pen.circle(toward(centre({ x, y }), side, 0.5), 0.28, { stroke: colour, width: Math.max(0.05, 2 / pen.scale) });
      }
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Editor} editor
 */
export function paintEditing(pen, drawing, editor) {
  const { cursor, drag, selection, ghost } = editor;
  const width = 2 / pen.scale;
  for (const { isRow, index } of editor.squeezable) {
    pen.rect(isRow ? [0, index, drawing.width, 1] : [index, 0, 1, drawing.height], 0.06, TINT);
  }
  if (selection) outline(pen, selection, "accent");
  if (editor.textCell) pen.rect(editor.textCell, 0, { stroke: "accent", width: 2 * width });
  if (drag) paintDrag(pen, drawing, drag, cursor);
  if (editor.tapped && !selection) pen.rect(rectOf([editor.tapped, editor.tapped]), 0.02, { stroke: "accent", width });
  if (!editor.showsCursor) return;
  if (ghost) paintGhost(pen, ghost.drawing, [0, 0, ghost.drawing.width, ghost.drawing.height], ghost.at);
  else pen.rect([cursor.x, cursor.y, 1, 1], 0.02, { stroke: "accent", width, alpha: 0.7 });
  if (editor.tool.startsWith("connect") && cursor.side !== undefined) {
    pen.circle(toward(centre(cursor), cursor.side, 0.42), 0.12, { fill: "accent" });
  }
}

/**
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Drag} drag
 * @param {Vector} cursor
 */
function paintDrag(pen, drawing, drag, cursor) {
  const { from } = drag;
  switch (drag.kind) {
    case "draw":
      pen.circle(centre(from), 0.14, { fill: "accent" });
      return pen.line(drag.path.map(centre), { stroke: "accent", width: drag.isBus ? 0.26 : 0.13, alpha: 0.8 });
    case "connect":
    case "movePin":
      for (const end of [from, cursor]) pen.circle(centre(end), 0.3, { stroke: "accent", width: 0.07 });
      return pen.line([from, cursor].map(centre), { stroke: "accent", width: 0.07, dash: [0.18, 0.12] });
    case "move":
      return paintGhost(pen, { ...drawing, pins: [] }, drag.block, { x: cursor.x - from.x, y: cursor.y - from.y });
    case "select":
    case "erase":
      return outline(pen, rectOf([from, cursor]), drag.kind === "erase" ? "bad" : "accent");
  }
}

/**
 * Paints a block of a drawing faintly, some way from where it is.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Rect} block
 * @param {Vector} offset
 */
function paintGhost(pen, drawing, block, offset) {
  pen.context.save();
  pen.context.translate(offset.x, offset.y);
  outline(pen, block, "accent");
  pen.context.globalAlpha = 0.65;
  paintPieces(pen, drawing, block);
  pen.context.restore();
}

/**
 * @param {Pen} pen
 * @param {Rect} rect
 * @param {"accent" | "bad"} colour
 */
function outline(pen, rect, colour) {
  pen.rect(rect, 0, { ...TINT, fill: colour });
  pen.rect(rect, 0, { stroke: colour, width: 2 / pen.scale, dash: [6 / pen.scale, 4 / pen.scale] });
}
