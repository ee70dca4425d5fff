// Paints a board's wires, pieces and pins.

import { paintGate } from "./gate.js";
import { centre, contains, pinCell, step, toward } from "./geometry.js";

/** @import { Box, Drawing, Pin, Rect, Relay, Tick } from "../protocol.js" */
/** @import { Ink, Pen } from "./pen.js" */

/**
 * What a running board adds to its shapes.
 * @typedef {object} Life
 * @property {Tick} tick
 * @property {(signal: number, depth: number) => string} levelAt The level this far along a signal's wire.
 * @property {number | null} lit The signal under the pointer.
 */

/** The size of a cell in pixels below which detail is left out. */
const DETAILED = 9;

/**
 * How wire looks at each level. Thickness and dashes tell them apart as well as colour does.
 * @type {Record<string, Ink & { width: number }>}
 */
const WIRE = {
  0: { stroke: "low", width: 0.06 },
  1: { stroke: "high", width: 0.13 },
  z: { stroke: "low", width: 0.045, dash: [0.1, 0.0667] },
  x: { stroke: "bad", width: 0.17, dash: [0.0625, 0.0625] },
};
/** How much wider a bus is than a wire. It is drawn as two lines. */
const BUS = 0.16;

/**
 * Paints the plate that a board lies on, with a dot in each cell.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Rect} visible
 */
export function paintPlate(pen, { width, height }, [left, top, across, down]) {
  pen.rect([0, 0, width, height], 0, { fill: "plate", stroke: "edge", width: 1.5 / pen.scale });
  if (pen.scale < DETAILED) return;
  const [dots, size] = [new Path2D(), Math.max(0.05, 1.5 / pen.scale)];
  for (let y = Math.max(0, top); y < Math.min(height, top + down); y++) {
    for (let x = Math.max(0, left); x < Math.min(width, left + across); x++) {
      dots.rect(x + 0.5 - size / 2, y + 0.5 - size / 2, size, size);
    }
  }
  pen.path(dots, { fill: "edge" });
}

/**
 * Paints all that is on a board within some cells.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Rect} visible
 * @param {Life} [life]
 */
export function paintPieces(pen, drawing, visible, life) {
  paintWires(pen, drawing, visible, life);
  paintRelays(pen, drawing.relays, visible, life?.tick.closed ?? "");
  for (const [x, y] of drawing.ones.filter(([x, y]) => contains(visible, { x, y }))) {
    pen.circle(centre({ x, y }), 0.27, { fill: "piece", stroke: "high", width: 0.07 });
    pen.text("1", centre({ x, y }), { size: 0.34, colour: "text" });
  }
  const [left, top, across, down] = visible;
  for (const box of drawing.boxes) {
    if (contains([left - box.width + 1, top - box.height + 1, across + box.width - 1, down + box.height - 1], box)) {
      if (box.gate) paintGate(pen, box, box.gate);
      else paintBox(pen, box);
    }
  }
  for (const pin of drawing.pins) paintPin(pen, pin, drawing.buses[pin.signal] ?? false, life?.tick);
}

/**
 * Gathers all the wire of each look into one path, since a large board has thousands of strokes.
 * @param {Pen} pen
 * @param {Drawing} drawing
 * @param {Rect} visible
 * @param {Life} [life]
 */
function paintWires(pen, { strokes, dots, pins, buses }, visible, life) {
  const halo = new Path2D();
  const looks = new Map(
    Object.entries(WIRE).map(([level, ink]) => [
      level,
      { ink, wire: new Path2D(), bus: new Path2D(), dots: new Path2D() },
    ]),
  );
  /** @type {(x: number, y: number, side: number, signal: number, from: number, to: number, depth: number) => void} */
  const add = (x, y, side, signal, from, to, depth) => {
    const look = looks.get(life?.levelAt(signal, depth) ?? "0");
    const way = step(side);
    for (const path of [buses[signal] ? look?.bus : look?.wire, signal === life?.lit ? halo : undefined]) {
      path?.moveTo(x + 0.5 + way.x * from, y + 0.5 + way.y * from);
      path?.lineTo(x + 0.5 + way.x * to, y + 0.5 + way.y * to);
    }
  };
  for (const [x, y, side, signal, start, depth] of strokes) {
    // A stroke from the centre reaches a little past it, to fill the corner of a bend.
    if (contains(visible, { x, y }))
      add(x, y, side, signal, start / 100 || (buses[signal] ? -0.11 : -0.03), 0.5, depth);
  }
  for (const { x, y, side, signal, input } of pins) add(x, y, side, signal, 0.5, 0.8, input === null ? Infinity : 0);
  for (const [x, y, signal] of dots.filter(([x, y]) => contains(visible, { x, y }))) {
    const [path, radius] = [looks.get(life?.levelAt(signal, 0) ?? "0")?.dots, buses[signal] ? 0.19 : 0.115];
    path?.moveTo(x + 0.5 + radius, y + 0.5);
    path?.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  }

  pen.path(halo, { stroke: "accent", width: Math.max(0.42, 5 / pen.scale), alpha: 0.3 });
  for (const { ink, wire, bus, dots } of looks.values()) {
    const dash = pen.scale < DETAILED ? [] : (ink.dash ?? []);
    pen.path(wire, { ...ink, dash });
    pen.path(bus, { ...ink, dash, width: ink.width + BUS });
    pen.path(bus, { stroke: "plate", width: 0.08 });
    pen.path(dots, { fill: ink.stroke ?? "low" });
  }
}

/** A relay's outline, along and across the way that it points. */
const RELAY = /** @type {const} */ ([
  [-0.3, -0.24],
  [0.14, -0.24],
  [0.37, 0],
  [0.14, 0.24],
  [-0.3, 0.24],
  [-0.3, -0.24],
]);

/**
 * Paints each relay as an arrow, filled while it is closed, with a bar on its coil's side.
 * @param {Pen} pen
 * @param {Relay[]} relays
 * @param {Rect} visible
 * @param {string} closed
 */
function paintRelays(pen, relays, visible, closed) {
  const [open, shut, coils] = [new Path2D(), new Path2D(), new Path2D()];
  const shown = relays.flatMap((relay, index) =>
    contains(visible, relay) ? { relay, isClosed: closed[index] === "1" } : [],
  );
  for (const { relay, isClosed } of shown) {
    const [{ x, y }, out, coil, body] = [centre(relay), step(relay.out), step(relay.coil), isClosed ? shut : open];
    /** @type {(along: number, across: number) => [number, number]} */
    const at = (along, across) => [x + out.x * along + coil.x * across, y + out.y * along + coil.y * across];
    body.moveTo(...at(-0.3, 0));
    for (const [along, across] of RELAY) body.lineTo(...at(along, across));
    coils.moveTo(...at(-0.17, 0.33));
    coils.lineTo(...at(0.17, 0.33));
  }
  pen.path(open, { fill: "piece", stroke: "text" });
  pen.path(shut, { fill: "text", stroke: "text" });
  pen.path(coils, { stroke: "text", width: 0.06 });
  for (const { relay, isClosed } of shown) {
    pen.text(relay.mark, toward(centre(relay), relay.out, -0.03), { size: 0.36, colour: isClosed ? "plate" : "text" });
  }
}

/**
 * @param {Pen} pen
 * @param {Box} box
 */
function paintBox(pen, { x, y, width, height, kind, name, terminals }) {
  const middle = { x: x + width / 2, y: y + height / 2 };
  if (kind === "slot") {
    pen.rect([x, y, width, height], 0.12, { fill: "surface", stroke: "accent", width: 0.05, dash: [0.13, 0.08] });
    return pen.text("?", middle, { size: 0.46, colour: "accent" });
  }
  pen.rect([x, y, width, height], 0.1, { fill: "piece", stroke: kind === "part" ? "text" : "muted" });
  if (kind === "part") {
    const isUpright = height > width * 1.5;
    const size = Math.min(Math.min(width, height) * 0.3, ((isUpright ? height : width) * 0.9) / name.length, 3);
    pen.text(name, middle, { size, colour: "text", isUpright });
  }
  for (const terminal of terminals) {
    const { side, isBus, isLinked } = terminal;
    const end = toward(centre(terminal), side, 0.4);
    if (!isLinked && isBus) pen.rect([end.x - 0.5, end.y - 0.5, 1, 1], 0.39, { fill: "plate", stroke: "accent" });
    else if (!isLinked) pen.circle(end, 0.08, { fill: "plate", stroke: "accent" });
    if (width * height === 1) continue;
    const align = side === 1 || side === 0 ? "right" : "left";
    const style = /** @type {const} */ ({ size: 0.24, colour: "muted", align, isUpright: side % 2 === 0 });
    pen.text(terminal.name, toward(centre(terminal), side, 0.27), style);
  }
}

/**
 * Paints an input as a square and an output as a circle, with its value inside and its name beyond.
 * @param {Pen} pen
 * @param {Pin} pin
 * @param {boolean} isBus
 * @param {Tick} [tick]
 */
function paintPin(pen, pin, isBus, tick) {
  const [cell, level] = [pinCell(pin), tick?.levels[pin.signal] ?? "0"];
  /** @type {Ink} */
  const ink = {
    fill: level === "1" ? "high" : "surface",
    stroke: level === "x" ? "bad" : "text",
    width: isBus ? 0.07 : 0.04,
  };
  if (pin.input === null) pen.circle(centre(cell), isBus ? 0.4 : 0.32, ink);
  else pen.rect([cell.x, cell.y, 1, 1], isBus ? 0.12 : 0.19, ink);
  const value = tick ? (tick.values[pin.signal] ?? level.toUpperCase()) : "";
  const size = Math.min(0.38, 0.95 / value.length);
  pen.text(value, centre(cell), { size, colour: level === "1" ? "on-high" : "text" });

  const isUpright = pin.side % 2 === 0 && pin.name.length > 3;
  const align = pin.side % 2 === 0 && !isUpright ? "center" : pin.side < 2 ? "left" : "right";
  const nameSize = Math.max(0.32, Math.min(0.9, 10 / pen.scale));
  const at = toward(centre(cell), pin.side, align === "center" ? 0.48 + nameSize / 2 : 0.52);
  pen.text(pin.name, at, { size: nameSize, colour: "text", align, isUpright });
}
