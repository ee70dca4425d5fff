// The keyboard: a command's keys anywhere on the screen, and the cursor's on the canvas.

import { boxAt, isSameCell, toward } from "./geometry.js";

/** @import { Command } from "./commands.js" */
/** @import { Editor } from "./editor.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { View } from "./view.js" */

/** The arrows, by the side that each goes to. */
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
/** How many cells an arrow goes with Shift. */
const STRIDE = 8;

/** Whether the last thing pressed was a key. Then the cursor is shown as soon as the board has the focus. */
let isUsingKeys = false;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (isUsingKeys = type === "keydown"), true);

/**
 * A key's character or name. With Ctrl, a capital stands for Shift, whatever Caps Lock does.
 * @param {KeyboardEvent} event
 */
function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  // Some layouts type `&` or `!` with AltGr, which comes as Ctrl and Alt together.
  if ((ctrlKey || metaKey) && !altKey) return `Ctrl+${shiftKey ? key.toUpperCase() : key.toLowerCase()}`;
  return altKey && !ctrlKey ? `Alt+${key}` : key;
}

/**
 * A key as it is printed on a keyboard.
 * @param {string} key
 */
export function showKey(key) {
  return key.replace(/^Ctrl\+[a-z]$/, (it) => `Ctrl+${it.slice(-1).toUpperCase()}`);
}

/**
 * @param {{ board: OpenBoard, editor: Editor, view: View }} screen
 * @param {Command[]} commands
 * @param {AbortSignal} signal
 */
export function listenToKeys({ board, editor, view }, commands, signal) {
  /** @type {Record<string, () => unknown>} */
  const onCanvas = { " ": () => operate(editor), Enter: () => operate(editor), t: () => nextTerminal(board, editor) };

  const handle = (/** @type {KeyboardEvent} */ event) => {
    const [key, isOnCanvas] = [keyName(event), event.target === view.canvas];
    if (event.target instanceof Element && event.target.closest("input, textarea, select, dialog")) return false;
    if (key === "Escape") return Boolean(editor.cancel());
    if (isOnCanvas && ARROWS.includes(key)) {
      editor.moveTo(toward(editor.cursor, ARROWS.indexOf(key), event.shiftKey ? STRIDE : 1));
      view.camera.reveal(editor.cursor);
      return true;
    }
    const isForText = key === "Ctrl+c" && !getSelection()?.isCollapsed;
    const command = commands.find((it) => it.keys.includes(key) && it.isEnabled?.() !== false && !isForText);
    const run = (isOnCanvas ? onCanvas[key] : undefined) ?? command?.run;
    // A tool is of use only on the canvas.
    if (command?.isOn) view.canvas.focus();
    run?.();
    return run !== undefined;
  };
  view.canvas.addEventListener("focus", () => isUsingKeys && editor.moveTo(editor.cursor));
  addEventListener("keydown", (event) => handle(event) && event.preventDefault(), { signal });
}

/**
 * Begins a gesture or ends it. A tool that needs no second spot acts at once.
 * @param {Editor} editor
 */
function operate(editor) {
  const wasBegun = editor.drag !== null;
  editor.moveTo(editor.cursor);
  editor.press();
  if (wasBegun || !editor.drag) void editor.release();
}

/**
 * Moves the cursor to the next terminal of the box that it is on, or else to its cell's next side.
 * @param {OpenBoard} board
 * @param {Editor} editor
 */
function nextTerminal({ scene: { drawing } }, editor) {
  const { cursor } = editor;
  const terminals = (drawing && boxAt(drawing, cursor)?.terminals) ?? [];
  const index = terminals.findIndex((it) => isSameCell(it, cursor) && it.side === cursor.side);
  const { x, y, side } = terminals[(index + 1) % terminals.length] ?? { ...cursor, side: ((cursor.side ?? 3) + 1) % 4 };
  editor.moveTo({ x, y, side });
}
