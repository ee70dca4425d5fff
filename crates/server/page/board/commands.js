// Everything that a button or a key can do to a board, in one list.

import { ask } from "../ui/dialogs.js";
import { attempt, notify } from "../ui/notices.js";
import { choose } from "./chooser.js";
import { boxAt, isOnBoard, pieceAt, signalAt } from "./geometry.js";

/** @import { Choice, Control, Drawing, Gesture, Spot } from "../protocol.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Editor, Tool } from "./editor.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys As `keyName` gives them.
 * @property {() => unknown} run
 * @property {IconName} [icon] A command with one has a button of its own.
 * @property {() => boolean} [isEnabled]
 * @property {() => boolean} [isOn] For a tool or a setting.
 * @property {() => boolean} [isAtHand] Whether it is offered over the board, for what has been picked.
 */
/** @typedef {Record<"tools" | "selection" | "board" | "history" | "running" | "view", Command[]>} Commands */

/** The pieces that have a button. Any other comes from the palette. */
const ON_BUTTONS = ["&", "!", "1", "x"];

/**
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @param {View} view
 * @returns {Commands}
 */
export function listCommands(board, editor, view) {
  const drawing = (/** @type {Command} */ command) => ({ isEnabled: () => editor.canDraw, ...command });
  return {
    tools: toolCommands(board, editor).map(drawing),
    selection: selectionCommands(board, editor).map(drawing),
    board: boardCommands(board, editor).map(drawing),
    history: historyCommands(board),
    running: runningCommands(board).map((it) => ({ isEnabled: () => board.tick !== null, ...it })),
    view: viewCommands(view),
  };
}

/**
 * @param {OpenBoard} board
 * @param {string} title
 * @param {(choice: Choice) => unknown} pick
 */
async function fromPalette(board, title, pick) {
  const choices = (await board.act({ type: "palette" }))?.choices;
  if (choices) choose(title, choices, pick);
}

/**
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @returns {Command[]}
 */
function toolCommands(board, editor) {
  const tool = (/** @type {Tool} */ name) => ({ run: () => editor.use(name), isOn: () => editor.tool === name });
  const hold = (/** @type {string} */ name) => editor.take({ type: "hold", name });
  const held = () => (editor.tool === "place" ? editor.held?.name : undefined);
  const piece = (/** @type {string} */ name) => ({ run: () => hold(name), isOn: () => held() === name });
  return [
    { label: "Point", keys: ["h"], icon: "point", ...tool("point") },
    { label: "Wire", keys: ["w"], icon: "wire", ...tool("wire") },
    { label: "Bus", keys: ["b"], icon: "bus", ...tool("bus") },
    { label: "Relay &", keys: ["&"], icon: "relayOff", ...piece("&") },
    { label: "Relay !", keys: ["!"], icon: "relayOn", ...piece("!") },
    { label: "Supply", keys: ["1"], icon: "one", ...piece("1") },
    { label: "Crossing", keys: ["x"], icon: "crossing", ...piece("x") },
    {
      label: "Parts",
      keys: ["a"],
      icon: "parts",
      run: () => fromPalette(board, "Palette", ({ name }) => hold(name)),
      isOn: () => !ON_BUTTONS.includes(held() ?? "x"),
    },
    { label: "Connect", keys: ["c"], icon: "connect", ...tool("connect") },
    { label: "Select", keys: ["v"], icon: "select", ...tool("select") },
    { label: "Erase", keys: ["e"], icon: "erase", ...tool("erase") },
    { label: "Split", keys: ["s"], ...piece("split") },
    {
      label: "Connect a series",
      keys: ["C"],
      run: () => editor.use(editor.tool === "connectSeries" ? "connect" : "connectSeries"),
      isOn: () => editor.tool === "connectSeries",
      isAtHand: () => editor.tool.startsWith("connect"),
    },
  ];
}

/**
 * The commands for the selection, for what is in hand, or else for the cursor's cell.
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @returns {Command[]}
 */
function selectionCommands(board, editor) {
  const isSelected = () => editor.selection !== null || isTapped(pieceAt);
  const isTurnable = () => isSelected() || editor.tool === "place";
  /** @param {boolean} isMirror */
  const turn = (isMirror) =>
    editor.tool === "place"
      ? editor.take({ type: "turnHeld", isMirror })
      : board.edit({ type: "turn", span: editor.span, isMirror, wiresFollow: editor.wiresFollow });
  const copy = async () => (await board.act({ type: "copy", span: editor.span })) && editor.take({ type: "paste" });
  const swap = ({ span } = editor) =>
    fromPalette(board, "Swap it for", ({ name }) => board.edit({ type: "replace", span, name }));
  const name = ({ pick } = editor) =>
    ask({ title: "Name this net or box", label: "Name", verb: "Name it" }, (name) =>
      board.request({ type: "edit", gesture: { type: "name", at: pick, name } }),
    );
  /** @param {(drawing: Drawing, tapped: Spot) => unknown} test */
  const isTapped = (test) => Boolean(editor.tapped && board.scene.drawing && test(board.scene.drawing, editor.tapped));
  const isOnSignal = () => isTapped((it, at) => signalAt(it, at) !== null && !pieceAt(it, at));
  const isOnWire = () => isOnSignal() && isTapped(isOnBoard);
  return [
    { label: "Turn", keys: ["r"], run: () => turn(false), isAtHand: isTurnable },
    { label: "Flip", keys: ["f"], run: () => turn(true), isAtHand: isTurnable },
    { label: "Copy", keys: ["y", "Ctrl+c"], run: copy, isAtHand: isSelected },
    { label: "Paste", keys: ["p", "Ctrl+v"], run: () => editor.take({ type: "paste" }) },
    {
      label: "Delete",
      keys: ["d", "Delete"],
      run: () => board.edit({ type: "erase", span: editor.span }),
      isEnabled: () => board.isEditable,
      isAtHand: () => editor.canDraw && isSelected(),
    },
    { label: "Swap", keys: ["S"], run: swap, isAtHand: () => isTapped(pieceAt) },
    {
      label: "Look inside",
      keys: ["i"],
      run: () => board.act({ type: "enter", at: editor.pick }),
      isEnabled: () => board.tick !== null,
      isAtHand: () => isTapped((it, at) => boxAt(it, at)?.kind === "part"),
    },
    {
      label: "Watch",
      keys: ["W"],
      run: () => board.run({ type: "trace", at: editor.pick }),
      isEnabled: () => board.tick !== null,
      isAtHand: isOnSignal,
    },
    { label: "Name", keys: ["L"], run: name, isAtHand: isOnWire },
    {
      label: "Erase net",
      keys: ["D"],
      run: () => board.edit({ type: "eraseNet", at: editor.pick }),
      isAtHand: isOnWire,
    },
    { label: "Disconnect", keys: ["X"], run: () => board.edit({ type: "disconnect", at: editor.pick }) },
    {
      label: "Wires follow",
      keys: ["M"],
      run: () => editor.set({ wiresFollow: !editor.wiresFollow }),
      isOn: () => editor.wiresFollow,
      isAtHand: isSelected,
    },
  ];
}

/**
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @returns {Command[]}
 */
function boardCommands(board, editor) {
  const edit = (/** @type {Gesture} */ gesture) => () => board.edit(gesture);
  /** @type {(type: "insert" | "delete", isRow: boolean) => () => unknown} */
  const line = (type, isRow) => () =>
    board.edit({ type, line: { isRow, index: Math.max(0, isRow ? editor.pick.y : editor.pick.x) } });
  const resize = () =>
    ask(
      { title: "Resize the board", label: "Width x height", value: board.scene.size?.[0] ?? "", verb: "Resize" },
      (size) => board.request({ type: "edit", gesture: { type: "resize", size } }),
    );
  const markSqueezable = async () => {
    const { text } = board.scene;
    const squeezable = await attempt(board.host.ask("squeezable", { path: board.path, text }));
    if (squeezable?.length === 0) notify("No row or column can go.");
    if (squeezable && text === board.scene.text) editor.set({ squeezable });
  };
  return [
    { label: "Insert a row", keys: ["o"], run: line("insert", true) },
    { label: "Delete the row", keys: ["O"], run: line("delete", true) },
    { label: "Insert a column", keys: ["n"], run: line("insert", false) },
    { label: "Delete the column", keys: ["N"], run: line("delete", false) },
    { label: "Trim the empty edges", keys: ["T"], run: edit({ type: "trim" }) },
    { label: "Route every wire again", keys: ["g"], run: edit({ type: "reroute" }) },
    { label: "Mark the lines that can go", keys: ["z"], run: markSqueezable },
    { label: "Squeeze", keys: ["Z"], run: edit({ type: "squeeze" }), isAtHand: () => editor.squeezable.length > 0 },
    { label: "Resize", keys: [], run: resize },
    { label: "Turn the board", keys: ["R"], run: edit({ type: "turnBoard", isMirror: false }) },
    { label: "Flip the board", keys: ["F"], run: edit({ type: "turnBoard", isMirror: true }) },
  ];
}

/**
 * @param {OpenBoard} board
 * @returns {Command[]}
 */
function historyCommands(board) {
  const [undo, redo] = [() => board.act({ type: "undo" }), () => board.act({ type: "redo" })];
  return [
    { label: "Undo", keys: ["Ctrl+z", "u"], icon: "undo", run: undo, isEnabled: () => board.scene.canUndo },
    { label: "Redo", keys: ["Ctrl+y", "Ctrl+Z", "U"], icon: "redo", run: redo, isEnabled: () => board.scene.canRedo },
  ];
}

/**
 * @param {OpenBoard} board
 * @returns {Command[]}
 */
function runningCommands(board) {
  const run = (/** @type {Control} */ control) => () => board.run(control);
  const isPaused = () => board.tick?.isPaused ?? false;
  const hasClock = () => Boolean(board.tick?.hasClock && !board.tick.computer);
  return [
    { label: "Restart", keys: ["Home"], icon: "restart", run: run({ type: "restart" }) },
    { label: "Step back", keys: [","], icon: "stepBack", run: run({ type: "tickBack" }) },
    {
      label: "Pause",
      keys: ["P"],
      icon: "pause",
      run: () => board.run({ type: "pause", isPaused: !isPaused() }),
      isOn: isPaused,
    },
    { label: "Step on", keys: ["."], icon: "stepOn", run: run({ type: "tickOn" }) },
    { label: "Pulse the clock", keys: ["k"], icon: "clock", run: run({ type: "clock" }), isEnabled: hasClock },
    { label: "Speed", keys: [">"], run: run({ type: "nextSpeed" }) },
    { label: "Run until it settles", keys: ["End"], run: run({ type: "settle" }) },
  ];
}

/**
 * @param {View} view
 * @returns {Command[]}
 */
function viewCommands(view) {
  const zoom = (/** @type {number} */ factor) => () => {
    view.camera.zoom(factor);
    view.repaint();
  };
  return [
    { label: "Zoom out", keys: ["-"], icon: "minus", run: zoom(0.75) },
    { label: "Zoom in", keys: ["+", "="], icon: "plus", run: zoom(1 / 0.75) },
    { label: "Fit the board", keys: ["0"], icon: "fit", run: () => view.fit() },
  ];
}
