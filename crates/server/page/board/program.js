// The pane that runs a program on a CPU, and shows its memory.

import { button, fill, h, redraw } from "../ui/dom.js";
import { attempt, messageOf } from "../ui/notices.js";
import { inline } from "../ui/prose.js";
import { download } from "../ui/transfer.js";
import { keepDraft, readDraft } from "./draft.js";

/** @import { Computer, FileText } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { Pane } from "./tabs.js" */

/** @type {FileText} */
const SAMPLE = {
  path: "A sample",
  text: `// Puts 9 at address 9, 8 at 8, and so on.
    A = 9
    D = A
next:
    A = D
    M = D
    D = D - 1
    jump next if D != 0
    halt
`,
};

/**
 * @param {OpenBoard} board
 * @returns {Pane}
 */
export function programPane(board) {
  const area = h("textarea", { "aria-label": "Program text", rows: 14, wrap: "off", spellcheck: "false" });
  const [menu, problem] = [h("select", { "aria-label": "Program" }), h("p", { class: "problem", role: "alert" })];
  const [registers, memory] = [h("p", { class: "aside" }), h("div")];
  let programs = [SAMPLE];
  const list = async () => {
    programs = [SAMPLE, ...((await attempt(board.host.ask("programs", {}))) ?? [])];
    fill(menu, ...programs.map((it) => h("option", {}, it.path)));
  };
  const chosen = () => programs[menu.selectedIndex] ?? SAMPLE;
  const show = ({ path, text } = chosen()) => {
    const draft = readDraft(path);
    area.value = draft?.base === text ? draft.text : text;
  };
  menu.addEventListener("change", () => show());
  area.addEventListener("input", () => keepDraft(chosen().path, { text: area.value, base: chosen().text }));
  show();
  const load = (/** @type {string | null} */ text) =>
    board.request({ type: "run", control: { type: "program", text } }).then(
      () => fill(problem),
      (error) => fill(problem, inline(messageOf(error))),
    );
  const run = async () => {
    await load(area.value);
    // At ×1, a cycle takes seconds.
    if (board.tick?.computer && board.tick.speed === "×1") await board.run({ type: "nextSpeed" });
  };
  const [start, stop] = [button("Run", run, { class: "primary" }), button("Stop", () => load(null))];
  const save = button("Download", () => download("program.asm", area.value));
  const finish = button("Skip ahead", () => board.run({ type: "settle" }), { title: "Run up to 2,000 cycles at once" });
  let isListed = false;
  return {
    title: "Program",
    element: h(
      "div",
      { class: "program" },
      h("div", { class: "row" }, start, finish, stop),
      problem,
      registers,
      memory,
      h("div", { class: "row" }, menu, save),
      area,
    ),
    isOffered: () => board.scene.isCpu,
    update({ tick } = board) {
      if (!isListed) void list();
      isListed = true;
      const computer = tick?.computer;
      stop.hidden = finish.hidden = !computer;
      redraw(registers, [computer, tick?.fault], () => computer && describe(computer, tick.fault));
      redraw(memory, [computer?.memory, computer?.address], () => computer && memoryTable(computer));
    },
  };
}

/**
 * @param {Computer} computer
 * @param {string | null} fault
 */
function describe({ cycles, pc, instruction, isHalted }, fault) {
  const state = fault ?? (isHalted ? "Halted" : `Next, at ${pc}: \`${instruction}\``);
  return inline(`${state} · cycle ${cycles}`);
}

/**
 * The memory in rows of 16, without those that are all 0.
 * @param {Computer} computer
 */
function memoryTable({ memory, address }) {
  const starts = Array.from({ length: memory.length / 16 }, (_, row) => row * 16);
  const shown = starts.filter((start) => start === 0 || memory.slice(start, start + 16).some(Boolean));
  const rows = shown.map((start) => {
    const cell = (/** @type {number} */ byte, /** @type {number} */ column) =>
      h("td", { class: byte === 0 ? "zero" : null, "aria-current": start + column === address }, byte);
    return h("tr", {}, h("th", { scope: "row" }, start), memory.slice(start, start + 16).map(cell));
  });
  const offsets = Array.from({ length: 16 }, (_, column) => h("th", { scope: "col" }, column));
  const head = h("thead", {}, h("tr", {}, h("th", {}, "+"), offsets));
  return h("table", { class: "memory", "aria-label": "Memory" }, head, h("tbody", {}, rows));
}
