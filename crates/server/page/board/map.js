// The screen of a Karnaugh puzzle: cells are picked on the map, and made into a group.

import { button, h, redraw } from "../ui/dom.js";
import { header } from "./header.js";
import { lessonPane } from "./lesson.js";
import { Tabs } from "./tabs.js";
import { verdictBox } from "./verdict.js";

/** @import { Grid, MapCell } from "../protocol.js" */
/** @import { Screen } from "../screens/shell.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** How many colours the groups take in turn. `devices.css` has as many. */
const HUES = 6;

/**
 * @param {OpenBoard} board
 * @returns {Screen}
 */
export function mapScreen(board) {
  /** @type {Set<number>} */
  const picked = new Set();
  const toggle = (/** @type {number} */ row) => {
    if (!picked.delete(row)) picked.add(row);
    update();
  };
  const add = button(
    "Make a group",
    () => {
      const rows = [...picked];
      picked.clear();
      return board.act({ type: "addGroup", rows });
    },
    { class: "primary" },
  );
  const undo = button("Undo", () => board.act({ type: "undo" }));
  const [table, groups] = [h("table", { class: "map", "aria-label": "Karnaugh map" }), h("ul", { class: "terms" })];
  const advice = h("p", { class: "aside" }, "Pick two opposite corners of a block, or all of its cells.");
  const main = h(
    "main",
    { class: "map-area", tabindex: -1 },
    table,
    advice,
    h("div", { class: "row" }, add, undo),
    groups,
  );
  const [top, verdict] = [header(board, []), verdictBox(board, () => {})];
  const tabs = new Tabs([lessonPane(board)], () => verdict.makeRoom());

  function update() {
    const { map, canUndo } = board.scene;
    const hue = (/** @type {string} */ letter) =>
      `group hue-${(map?.groups.findIndex((it) => it[0] === letter) ?? 0) % HUES}`;
    const cell = (/** @type {MapCell} */ { row, value, groups }) => {
      const letters = [...groups].map((letter) => h("span", { class: hue(letter) }, letter));
      const attributes = { "aria-pressed": picked.has(row), "data-value": value };
      return button([h("b", {}, value), h("span", {}, letters)], () => toggle(row), attributes);
    };
    redraw(table, [map, [...picked]], () => map && lines(map.grid, cell));
    redraw(groups, map, () =>
      map?.groups.map(([letter, term], index) => {
        const remove = button("Remove", () => board.act({ type: "removeGroup", index }), {
          "aria-label": `Remove group ${letter}`,
        });
        return h("li", {}, h("span", { class: hue(letter) }, letter), h("code", {}, term), remove);
      }),
    );
    [add.disabled, undo.disabled] = [picked.size === 0, !canUndo];
    for (const each of [top, verdict, tabs]) each.update();
  }
  board.addEventListener("change", update);
  update();
  const element = h("div", { class: "board-screen" }, top.element, main, h("aside", {}, verdict.element, tabs.element));
  return { title: board.scene.stage?.title ?? board.path, element, focus: main };
}

/**
 * @param {Grid} grid
 * @param {(cell: MapCell) => HTMLElement} cell
 */
function lines({ inputs: [down, across], headings, cells }, cell) {
  const heading = (/** @type {string} */ text) => h("th", {}, text);
  return [
    h("tr", {}, h("td"), h("th", { colspan: headings[1].length }, across)),
    h("tr", {}, heading(down), headings[1].map(heading)),
    ...cells.map((line, index) =>
      h(
        "tr",
        {},
        heading(headings[0][index] ?? ""),
        line.map((it) => h("td", {}, cell(it))),
      ),
    ),
  ];
}
