// Places on a board, in cells: what lies at a spot, and the rectangles that spots make.

/** @import { Drawing, Pin, Rect, Span, Spot, Stroke } from "../protocol.js" */

/** @typedef {{ x: number, y: number }} Vector */

export const SIDE_NAMES = ["north", "east", "south", "west"];

/**
 * One step towards a side.
 * @param {number} side
 * @returns {Vector}
 */
export function step(side) {
  return { x: side === 1 ? 1 : side === 3 ? -1 : 0, y: side === 2 ? 1 : side === 0 ? -1 : 0 };
}

/**
 * @param {Vector} from
 * @param {number} side
 * @returns {Vector}
 */
export function toward({ x, y }, side, distance = 1) {
  const way = step(side);
  return { x: x + way.x * distance, y: y + way.y * distance };
}

/** @param {Vector} cell */
export function centre({ x, y }) {
  return { x: x + 0.5, y: y + 0.5 };
}

/**
 * @param {Vector} a
 * @param {Vector} b
 */
export function isSameCell(a, b) {
  return a.x === b.x && a.y === b.y;
}

/**
 * The cell that holds a point, and the side that the point is near unless it is in the middle.
 * @param {Vector} point
 * @returns {Spot}
 */
export function spotAt(point) {
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  const [east, south] = [point.x - x - 0.5, point.y - y - 0.5];
  if (Math.max(Math.abs(east), Math.abs(south)) < 0.15) return { x, y };
  return { x, y, side: Math.abs(east) > Math.abs(south) ? (east > 0 ? 1 : 3) : south > 0 ? 2 : 0 };
}

/**
 * @param {Span} span
 * @returns {Rect}
 */
export function rectOf([a, b]) {
  return [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.abs(a.x - b.x) + 1, Math.abs(a.y - b.y) + 1];
}

/**
 * @param {Rect} rect
 * @returns {Span}
 */
export function spanOf([x, y, width, height]) {
  return [
    { x, y },
    { x: x + width - 1, y: y + height - 1 },
  ];
}

/**
 * @param {Rect} rect
 * @param {Vector} cell
 */
export function contains([left, top, width, height], { x, y }) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

/**
 * @param {Drawing} drawing
 * @param {Vector} cell
 */
export function isOnBoard(drawing, cell) {
  return contains([0, 0, drawing.width, drawing.height], cell);
}

/**
 * The cell outside the border in which a pin is drawn.
 * @param {Pin} pin
 */
export function pinCell(pin) {
  return toward(pin, pin.side);
}

/**
 * @param {Drawing} drawing
 * @param {Vector} cell
 */
export function pinAt(drawing, cell) {
  return drawing.pins.find((pin) => isSameCell(pinCell(pin), cell));
}

/**
 * @param {Drawing} drawing
 * @param {Vector} cell
 */
export function boxAt(drawing, cell) {
  return drawing.boxes.find((box) => contains([box.x, box.y, box.width, box.height], cell));
}

/**
 * The cells of the box, the relay or the constant at a cell.
 * @param {Drawing} drawing
 * @param {Vector} cell
 * @returns {Rect | null}
 */
export function pieceAt(drawing, cell) {
  const box = boxAt(drawing, cell);
  if (box) return [box.x, box.y, box.width, box.height];
  const isOne = drawing.ones.some(([x, y]) => isSameCell({ x, y }, cell));
  return isOne || drawing.relays.some((it) => isSameCell(it, cell)) ? [cell.x, cell.y, 1, 1] : null;
}

/**
 * The signal of the pin or the wire at a spot.
 * @param {Drawing} drawing
 * @param {Spot} spot
 */
export function signalAt(drawing, spot) {
  const strokes = drawing.strokes.filter((/** @type {Stroke} */ it) => it[0] === spot.x && it[1] === spot.y);
  const stroke = strokes.find(([, , side]) => side === spot.side) ?? strokes.find(([, , , , start]) => start === 0);
  return pinAt(drawing, spot)?.signal ?? stroke?.[3] ?? null;
}
