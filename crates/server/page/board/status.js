// The line under the board: what is at the cursor, and what the tool does.

import { SIDE_NAMES, boxAt, isSameCell, pinAt } from "./geometry.js";

/** @import { Editor, Tool } from "./editor.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** @type {Record<Tool, string>} */
const ADVICE = {
  point: "Tap an input to change it. Drag to pan.",
  wire: "Drag from a pin, a piece or a wire to draw.",
  bus: "Drag to draw a bus of 8 lanes.",
  place: "Tap a cell to put it down.",
  connect: "Tap two ends, and the router joins them.",
  connectSeries: "Tap two ends. The lanes or boxes after them are joined too.",
  select: "Drag a piece or a pin to move it, or around a block.",
  erase: "Tap or drag over what is to go.",
};

/** @type {Record<string, string>} */
const LEVELS = { z: "Z, undriven, which reads as 0", x: "X, a short" };

/**
 * @param {OpenBoard} board
 * @param {Editor} editor
 */
export function advice({ scene, trouble }, { tool }) {
  if (trouble) return trouble;
  if (scene.isBroken) return "The text has errors. Mend them under Text, or undo.";
  if (scene.trail.length > 0) return "This is the inside of a part, as it runs.";
  if (scene.isSnapshot) return "A part in the library can be run, but not changed.";
  return scene.stage?.isFillIn ? "Tap a ? to fill it, or an input to change it." : ADVICE[tool];
}

/**
 * Words for the cell under the cursor.
 * @param {OpenBoard} board
 * @param {Editor} editor
 */
export function describeCursor({ scene: { drawing, names }, tick, diagnostics }, { pick, showsCursor, signal }) {
  if (!drawing || !tick || !showsCursor) return "";
  const [box, relay] = [boxAt(drawing, pick), drawing.relays.find((it) => isSameCell(it, pick))];
  const terminal = box?.terminals.find((it) => isSameCell(it, pick) && it.side === pick.side);
  const level = signal === null ? "" : (tick.values[signal] ?? tick.levels[signal] ?? "");
  const trouble = diagnostics.find(({ marks: [chief] }) => chief && isSameCell(chief, pick));
  return [
    `${pick.x},${pick.y}`,
    box && (box.kind === "slot" ? "empty slot" : [box.name, terminal?.name].filter(Boolean).join(".")),
    relay && `relay ${relay.mark}, pointing ${SIDE_NAMES[relay.out]}`,
    signal !== null && `${pinAt(drawing, pick)?.name ?? names[signal] ?? "wire"} = ${LEVELS[level] ?? level}`,
    trouble?.message.replaceAll("`", ""),
  ]
    .filter(Boolean)
    .join(" · ");
}
