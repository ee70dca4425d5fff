// Draws one signal's last ticks.

import { svg } from "../ui/dom.js";

/** @import { Wave } from "../protocol.js" */

const [WIDTH, HIGH, MIDDLE, LOW] = [240, 4, 14, 24];
/** The fewest ticks that the width is shared among. */
const FEWEST_TICKS = 20;
/** The width of a digit. */
const DIGIT = 7;

/** @param {Wave} wave */
export function waveform({ isBus, samples }) {
  const pitch = WIDTH / Math.max(FEWEST_TICKS, samples.length);
  const starts = [...samples.keys()].filter((tick) => samples[tick] !== samples[tick - 1]);
  const runs = starts.map((start, index) => ({
    value: samples[start] ?? "",
    left: start * pitch,
    right: (starts[index + 1] ?? samples.length) * pitch,
  }));
  const height = (/** @type {string} */ level) => (level === "1" ? HIGH : level === "0" ? LOW : MIDDLE);
  const shapes = runs.flatMap(({ value, left, right }, index) => {
    if (!isBus) {
      const d = `M${left} ${height(runs[index - 1]?.value ?? value)}V${height(value)}H${right}`;
      return svg("path", { d, class: `level-${value}` });
    }
    const d = `M${left} ${MIDDLE}L${left + 2} ${HIGH}H${right - 2}L${right} ${MIDDLE}L${right - 2} ${LOW}H${left + 2}z`;
    const fits = right - left > value.length * DIGIT + 4;
    return [svg("path", { d }), svg("text", { x: (left + right) / 2, y: MIDDLE }, fits && value)];
  });
  const label = runs.map((it) => it.value).join(", then ");
  return svg("svg", { viewBox: `-1 0 ${WIDTH + 2} 28`, role: "img", "aria-label": label }, shapes);
}
