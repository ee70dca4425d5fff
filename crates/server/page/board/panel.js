// A stage's panel: its lamps, numbers and buttons, its world, and a choice that may be secret.

import { button, h, redraw } from "../ui/dom.js";
import { digit, worldView } from "./devices.js";

/** @import { ChoiceWidget, Widget } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** @param {OpenBoard} board */
export function panelView(board) {
  const [status, rows] = [h("p", { class: "panel-status", role: "status" }), h("div")];
  const toggle = button("", () => board.run({ type: "toggleBoard" }));
  const world = worldView(board);
  // It outlives each redrawing, so that what is being typed stays.
  const field = h("input", { inputmode: "numeric", autocomplete: "off", size: 4, maxlength: 3 });
  return {
    element: h("section", { class: "panel", "aria-label": "Panel" }, world.element, status, rows, toggle),
    update({ frame, tick } = board) {
      const panel = frame?.panel;
      if (!panel) return;
      world.update(panel.world);
      redraw(status, panel.status, () => panel.status);
      const widgets = (/** @type {Widget[]} */ row) => row.map((it) => widget(board, it, field));
      redraw(rows, panel.rows, () => panel.rows.map((row) => h("div", { class: "row" }, widgets(row))));
      toggle.hidden = !panel.hasSecret && tick !== null;
      toggle.textContent = tick ? "Hide the board, to play" : "Show the board and its secrets";
    },
  };
}

/**
 * @param {OpenBoard} board
 * @param {Widget} it
 * @param {HTMLInputElement} field
 */
function widget(board, it, field) {
  switch (it.type) {
    case "lamp":
      return h(
        "span",
        { class: ["lamp", it.isOn && "on", it.colour].filter(Boolean).join(" ") },
        it.label,
        h("span", { class: "unseen" }, it.isOn ? " on" : " off"),
      );
    case "button": {
      const press = () => board.run({ type: "press", input: it.input, pulses: it.pulses });
      return button(it.label, press, {
        class: it.shape === "button" ? null : it.shape,
        "aria-pressed": it.pulses ? null : it.isOn,
      });
    }
    case "number": {
      const content = [it.label, " ", h("b", {}, it.value ?? "••")];
      const uncover = () => board.run({ type: "uncover" });
      const attributes = { class: "number", title: "Cover or uncover it", "aria-pressed": it.value !== null };
      return it.hasCover ? button(content, uncover, attributes) : h("span", { class: "number" }, content);
    }
    case "digit":
      return digit(it.label, it.segments);
    case "choice":
      return choice(board, it, field);
  }
}

/**
 * Values to choose from. A press only fills the field, and the focus and the mouse then move on to confirm it, so
 * that nothing is left on the screen to show a secret choice.
 * @param {OpenBoard} board
 * @param {ChoiceWidget} widget
 * @param {HTMLInputElement} field
 */
function choice(board, { label, values, isMasked }, field) {
  field.type = isMasked ? "password" : "text";
  const confirm = h("button", { class: "primary" }, "Confirm");
  /** @type {HTMLButtonElement[]} */
  const buttons = values.map(({ value, isOffered }) => {
    const pick = () => {
      field.value = String(value);
      if (!isMasked)
        for (const [index, each] of buttons.entries()) each.ariaPressed = String(values[index]?.value === value);
      confirm.focus();
    };
    return button(value, pick, { disabled: !isOffered });
  });
  const entry = h("div", { class: "row" }, h("label", {}, isMasked ? "Secret choice " : "Choice ", field), confirm);
  const form = h("form", { "aria-label": label }, h("h3", {}, label), h("div", { class: "values" }, buttons), entry);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value;
    field.value = "";
    void board.run({ type: "choose", typed });
  });
  return form;
}
