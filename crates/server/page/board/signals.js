// The pane of signals: the inputs to work, the outputs, and the waveforms.

import { ask } from "../ui/dialogs.js";
import { button, h, redraw } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { inline, sentence } from "../ui/prose.js";
import { waveform } from "./waveform.js";

/** @import { Tick } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { Pane } from "./tabs.js" */

/**
 * Toggles an input, or asks for a bus's value.
 * @param {OpenBoard} board
 * @param {number} input
 */
export function workInput(board, input) {
  const port = board.tick?.inputs[input];
  if (!port?.isBus) return void board.run({ type: "toggle", input });
  const label = "A number from 0 to 255, or one such as 0x2a or 0b101";
  ask({ title: `Set ${port.name}`, label, value: String(port.value), verb: "Set" }, (typed) =>
    board.request({ type: "run", control: { type: "set", input, typed } }),
  );
}

/**
 * @param {OpenBoard} board
 * @returns {Pane}
 */
export function signalsPane(board) {
  const [inputs, outputs] = [h("div", { class: "ports" }), h("div", { class: "ports" })];
  const [clock, waves] = [h("p", { class: "aside" }), h("div")];
  const key = (/** @type {string} */ level, /** @type {string} */ meaning) =>
    h("span", {}, h("i", { class: `sample level-${level}` }), meaning);
  const legend = h(
    "p",
    { class: "legend" },
    key("1", "1"),
    key("0", "0"),
    key("z", "Z, undriven"),
    key("x", "X, a short"),
  );
  const heading = (/** @type {string} */ title) => h("h3", {}, title);
  return {
    title: "Signals",
    element: h(
      "div",
      {},
      heading("Inputs"),
      inputs,
      heading("Outputs"),
      outputs,
      heading("Waveforms"),
      waves,
      clock,
      legend,
    ),
    isOffered: () => board.tick !== null,
    update({ tick } = board) {
      if (!tick) return;
      redraw(inputs, tick.inputs, () => tick.inputs.map((port, index) => inputButton(board, port, index)));
      redraw(outputs, tick.outputs, () => tick.outputs.map(outputLamp));
      redraw(waves, tick.waves, () => waveforms(board, tick));
      redraw(clock, [tick.step, tick.tick, tick.isBusy, tick.fault], () => [
        `Step ${tick.step}, tick ${tick.tick}. `,
        ...inline(tick.fault ? sentence(tick.fault) : tick.isBusy ? "Signals are moving." : "It has settled."),
      ]);
    },
  };
}

/**
 * @param {OpenBoard} board
 * @param {Tick["inputs"][number]} port
 * @param {number} index
 */
function inputButton(board, { name, value, isBus }, index) {
  const attributes = { class: value ? "port level-1" : "port", "aria-pressed": isBus ? null : value === 1 };
  return button([name, " ", h("b", {}, value)], () => workInput(board, index), attributes);
}

/** @param {Tick["outputs"][number]} port */
function outputLamp({ name, value, level }) {
  return h("span", { class: `port output level-${level}` }, name, " ", h("b", {}, value));
}

/**
 * @param {OpenBoard} board
 * @param {Tick} tick
 */
function waveforms(board, { waves }) {
  if (waves.length === 0)
    return h("p", { class: "aside" }, "Tap a wire or a pin, and then Watch, to see its last ticks.");
  return waves.map((wave) => {
    const remove = iconButton("close", `Stop watching ${wave.name}`, () =>
      board.run({ type: "untrace", index: wave.index }),
    );
    return h("div", { class: "wave" }, h("span", {}, wave.name), waveform(wave), remove);
  });
}
