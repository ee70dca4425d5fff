// The screen of one board: puts its parts together, and keeps each up to date.

import { button, h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { listCommands } from "./commands.js";
import { readDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { header } from "./header.js";
import { listenToKeys } from "./keys.js";
import { lessonPane } from "./lesson.js";
import { mapScreen } from "./map.js";
import { OpenBoard } from "./open-board.js";
import { panelView } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { programPane } from "./program.js";
import { SearchPane } from "./search.js";
import { signalsPane } from "./signals.js";
import { SourcePane } from "./source.js";
import { advice, describeCursor } from "./status.js";
import { Tabs } from "./tabs.js";
import { showAllCommands, toolbar } from "./toolbar.js";
import { verdictBox } from "./verdict.js";
import { View } from "./view.js";

/** @import { Host } from "../host/host.js" */
/** @import { Screen } from "../screens/shell.js" */
/** @import { Command, Commands } from "./commands.js" */

/**
 * @param {Host} host
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<Screen>}
 */
export async function boardScreen(host, path, signal) {
  const board = await OpenBoard.open(host, path, signal);
  if (board.scene.map) return mapScreen(board);
  const editor = new Editor(board);
  const view = new View(board, editor, signal);
  const commands = listCommands(board, editor, view);
  /** @type {Command} */
  const more = { label: "Actions and keys", keys: ["?"], icon: "more", run: () => showAllCommands(commands) };
  listenToPointer(board, editor, view);
  listenToKeys({ board, editor, view }, [...Object.values(commands).flat(), more], signal);

  const top = header(board, [...commands.history, more]);
  const withIcons = commands.tools.filter((it) => it.icon);
  const tools = toolbar("Tools", withIcons, "both", () => view.canvas.focus());
  tools.element.classList.add("tools");
  const [middle, side] = [workArea(board, editor, view, commands), sidebar(board, editor, view, signal)];
  const element = h("div", { class: "board-screen" }, top.element, tools.element, middle.element, side.element);

  const showEditor = () => {
    tools.update();
    middle.update();
    view.repaint();
  };
  const showBoard = () => {
    const { stage, isSnapshot } = board.scene;
    const isPanelOnly = Boolean(board.frame?.panel && !board.tick);
    tools.element.hidden = isSnapshot || Boolean(stage?.isFillIn) || isPanelOnly;
    element.classList.toggle("panel-only", isPanelOnly);
    top.update();
    side.update();
    showEditor();
  };
  editor.addEventListener("change", showEditor);
  board.addEventListener("change", showBoard);
  showBoard();
  return { title: board.scene.stage?.title ?? path, element, focus: view.canvas };
}

/**
 * The canvas with the controls that float over it, or the panel while that hides the board.
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @param {View} view
 * @param {Commands} commands
 */
function workArea(board, editor, view, commands) {
  const offered = [...commands.tools, ...commands.selection, ...commands.board].filter((it) => it.isAtHand);
  const withIcons = commands.running.filter((it) => it.icon);
  const atHand = toolbar("For what is picked", offered, "atHand", () => view.canvas.focus());
  const [running, zoom] = [toolbar("Running", withIcons, "icon"), toolbar("View", commands.view, "icon")];
  const speed = button("", () => board.run({ type: "nextSpeed" }), { class: "quiet speed", title: "Speed (>)" });
  running.element.append(speed);
  const [trail, hint, cursor] = [h("div", { class: "toolbar" }), h("span"), h("span", { "aria-live": "polite" })];
  const panel = panelView(board);
  const over = h("div", { class: "over" }, trail, atHand.element);
  const canvas = h(
    "div",
    { class: "canvas" },
    view.canvas,
    over,
    h("div", { class: "under" }, running.element, zoom.element),
  );
  return {
    element: h("main", {}, canvas, panel.element, h("footer", {}, hint, cursor)),
    update({ scene, frame, tick } = board) {
      for (const each of [atHand, running, zoom]) each.update();
      panel.element.hidden = !frame?.panel || tick !== null;
      if (!panel.element.hidden) panel.update();
      view.canvas.dataset["tool"] = editor.tool;
      speed.textContent = tick?.speed ?? "×1";
      speed.ariaLabel = `Speed ${speed.textContent}`;
      const leave = () => board.act({ type: "leave" });
      const wayOut = () =>
        button([icon("back"), scene.trail.join(" › ")], leave, { class: "quiet", title: "Go back out (Esc)" });
      redraw(trail, scene.trail, () => scene.trail.length > 0 && wayOut());
      hint.textContent = advice(board, editor);
      cursor.textContent = describeCursor(board, editor);
    },
  };
}

/**
 * The verdict, over the tabs.
 * @param {OpenBoard} board
 * @param {Editor} editor
 * @param {View} view
 * @param {AbortSignal} signal
 */
function sidebar(board, editor, view, signal) {
  const source = new SourcePane(board, editor, signal);
  const panel = { title: "Panel", ...panelView(board), isOffered: () => Boolean(board.frame?.panel && board.tick) };
  const panes = [
    lessonPane(board),
    panel,
    signalsPane(board),
    source,
    programPane(board),
    new SearchPane(board, signal),
  ];
  const tabs = new Tabs(panes, () => verdict.makeRoom());
  const verdict = verdictBox(board, ({ line, marks: [mark] }) => {
    verdict.makeRoom();
    tabs.show(source.title);
    if (line) source.goTo(line);
    if (mark) view.camera.reveal(mark);
  });
  if (board.scene.isBroken || readDraft(board.path)) tabs.show(source.title);
  if (board.frame?.panel && !board.tick) tabs.fold();
  let waves = board.tick?.waves.length ?? 0;
  let isInWorld = false;
  return {
    element: h("aside", {}, verdict.element, tabs.element),
    update() {
      const before = waves;
      waves = board.tick?.waves.length ?? waves;
      if (waves > before) tabs.show("Signals");
      const wasInWorld = isInWorld;
      isInWorld = Boolean(board.frame?.panel?.world?.caption);
      if (isInWorld && !wasInWorld) tabs.show(panel.title);
      verdict.update();
      tabs.update();
    },
  };
}
