// Paints a part that is a gate in its usual shape.

import { centre, step, toward } from "./geometry.js";

/** @import { Box } from "../protocol.js" */
/** @import { Pen } from "./pen.js" */

/** The outline of each family, from its inputs at x = 0 to its output at x = 1, and from y = -1 to 1. */
const OUTLINES = {
  and: "M0 -1H0.5A0.5 1 0 0 1 0.5 1H0Z",
  or: "M0 -1Q0.7 -1 1 0Q0.7 1 0 1Q0.3 0 0 -1Z",
  buffer: "M0 -0.75L1 0L0 0.75Z",
};

/** The second curve behind an XOR. */
const BACK = "M-0.1 -1Q0.2 0 -0.1 1";

/**
 * @param {Pen} pen
 * @param {Box} box
 * @param {string} gate
 */
export function paintGate(pen, { x, y, width, height, name, terminals }, gate) {
  const output = terminals.find((it) => it.isOutput);
  if (!output) return;
  const [way, isAcross] = [step(output.side), output.side % 2 === 1];
  const [length, breadth] = isAcross ? [width, height] : [height, width];
  const [long, half] = [Math.max(length - 1.3, length * 0.6), breadth / 2 - 0.2];
  const back = toward({ x: x + width / 2, y: y + height / 2 }, output.side, -long / 2 - 0.1);
  const frame = new DOMMatrix([way.x * long, way.y * long, -way.y * half, way.x * half, back.x, back.y]);
  const placed = (/** @type {string} */ outline) => {
    const path = new Path2D();
    path.addPath(new Path2D(outline), frame);
    return path;
  };
  const [tip, middle] = [toward(back, output.side, long), toward(back, output.side, long * 0.42)];

  pen.rect([x, y, width, height], 0.1, { stroke: "edge", width: 0.02, dash: [0.08, 0.12] });
  for (const terminal of terminals) {
    const end = toward(centre(terminal), terminal.side, 0.4);
    const inner = terminal.isOutput
      ? tip
      : isAcross
        ? { x: back.x + way.x * 0.3, y: end.y }
        : { x: end.x, y: back.y + way.y * 0.3 };
    pen.line([end, inner], { stroke: "text", width: 0.06 });
    if (!terminal.isLinked) pen.circle(end, 0.1, { fill: "plate", stroke: "accent" });
  }
  const family = gate.endsWith("AND") ? "and" : gate.endsWith("OR") ? "or" : "buffer";
  pen.path(placed(OUTLINES[family]), { fill: "piece", stroke: "text", width: 0.07 });
  if (gate.startsWith("X")) pen.path(placed(BACK), { stroke: "text", width: 0.07 });
  if (/^X?N/.test(gate))
    pen.circle(toward(tip, output.side, 0.17), 0.17, { fill: "piece", stroke: "text", width: 0.07 });
  pen.text(name, middle, { size: Math.min(0.45, long / name.length), colour: "text" });
}
