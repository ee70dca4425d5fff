// The buttons of the commands, and the dialog that lists them all with their keys.

import { showDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showKey } from "./keys.js";

/** @import { Command, Commands } from "./commands.js" */

/**
 * A row of buttons, which `update` keeps in step with their commands.
 * @param {string} label
 * @param {Command[]} commands
 * @param {"icon" | "both" | "atHand"} style What a button shows. One that is `atHand` has words, and comes and goes.
 * @param {() => void} [after] Called after any is pressed.
 */
export function toolbar(label, commands, style, after) {
  const buttons = commands.map((command) => {
    const [key, picture] = [command.keys[0], command.icon && icon(command.icon)];
    const press = () => {
      after?.();
      command.run();
    };
    const content = style === "icon" ? picture : [style === "both" && picture, h("span", {}, command.label)];
    const title = key ? `${command.label} (${showKey(key)})` : command.label;
    return { command, element: button(content, press, { class: "quiet", "aria-label": command.label, title }) };
  });
  const elements = buttons.map((it) => it.element);
  return {
    element: h("div", { class: "toolbar", role: "group", "aria-label": label }, elements),
    update() {
      for (const { command, element } of buttons) {
        element.disabled = command.isEnabled?.() === false;
        element.hidden = style === "atHand" && (element.disabled || !command.isAtHand?.());
        element.ariaPressed = command.isOn ? String(command.isOn()) : null;
      }
    },
  };
}

/**
 * Lists every command, for those that have no button and as a guide to the keys.
 * @param {Commands} commands
 */
export function showAllCommands({ tools, selection, board, history, running, view }) {
  const entry = (/** @type {Command} */ { label, keys, run, isEnabled, isOn }) => {
    const press = () => {
      dialog.close();
      run();
    };
    const content = [h("span", {}, label), keys[0] && h("kbd", { "aria-hidden": true }, showKey(keys[0]))];
    return button(content, press, { class: "quiet", disabled: isEnabled?.() === false, "aria-pressed": isOn?.() });
  };
  const section = (/** @type {string} */ title, /** @type {Command[]} */ list) =>
    h("section", {}, h("h3", {}, title), list.map(entry));
  const dialog = showDialog(
    "Actions and keys",
    h(
      "div",
      { class: "commands" },
      section("The whole board", board),
      section("What is picked", selection),
      section("Tools", tools),
      section("Running", running),
      section("View and history", [...view, ...history]),
    ),
    h(
      "p",
      { class: "aside" },
      "On the board, the arrows move the cursor, and with Shift go 8 cells. Space begins a gesture and ends it, ",
      "t goes to a box's next terminal, and Esc backs out. The wheel or a pinch zooms. ",
      "Two fingers, the right button or the tool Point pans.",
    ),
  );
  dialog.classList.add("wide");
}
