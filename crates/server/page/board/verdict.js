// The verdict, which is always in view: its outcome, what to do about it, the diagnostics and the truth table.

import { route } from "../routes.js";
import { ask } from "../ui/dialogs.js";
import { button, h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { inline, stars } from "../ui/prose.js";
import { narrowScreen } from "./tabs.js";

/** @import { Counterexample, Diagnostic, Table, Verdict } from "../protocol.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** How long a replay runs before its button says so. */
const BUSY_LABEL_DELAY_MS = 250;

/**
 * @param {OpenBoard} board
 * @param {(diagnostic: Diagnostic) => void} goTo Shows a diagnostic's place.
 */
export function verdictBox(board, goTo) {
  const [headline, offers] = [h("span", { class: "headline", role: "status" }), h("div", { class: "row offers" })];
  const [findings, table] = [h("ul", { class: "findings" }), h("div", { class: "truth" })];
  const cautions = h("ul", { class: "findings" });
  const why = h("small", { class: "why" });
  // It is outside the headline, so that a screen reader does not announce it every second.
  const progressLine = h("small", { class: "grading-progress", role: "timer" });
  const summary = h("summary", {}, headline, why, progressLine);
  const details = h(
    "details",
    { open: !narrowScreen.matches },
    summary,
    h("div", { class: "evidence" }, findings, table, cautions),
  );
  const element = h("section", { class: "verdict", "aria-label": "Verdict" }, details, offers);
  return {
    element,
    /** Closes the details on a narrow screen, where they take the place of the panes. */
    makeRoom() {
      details.open &&= !narrowScreen.matches;
    },
    update({ verdict, scene, isGrading, progress, tick } = board) {
      element.dataset["outcome"] = verdict?.isUnfilled ? "unfilled" : (verdict?.outcome ?? "none");
      element.ariaBusy = String(isGrading);
      redraw(headline, [verdict, scene.size, isGrading && !verdict], () => headlineOf(board));
      progressLine.textContent = progress
        ? [`${progress.elapsedSeconds} s`, progress.description].filter(Boolean).join(" · ")
        : "";
      redraw(offers, [verdict, tick === null], () => verdict && offersOf(board, verdict));
      const diagnostics = verdict?.isUnfilled ? [] : (verdict?.diagnostics ?? []);
      const first = diagnostics.find((it) => it.isError)?.message ?? "";
      redraw(why, first, () => first && inline(first));
      const [errors, warnings] = [diagnostics.filter((it) => it.isError), diagnostics.filter((it) => !it.isError)];
      redraw(findings, errors, () => errors.map((it) => finding(it, goTo)));
      redraw(cautions, warnings, () => warnings.map((it) => finding(it, goTo)));
      const inputs = tick?.inputs.map((it) => it.value) ?? [];
      redraw(
        table,
        [verdict?.table, verdict?.outcome, verdict?.coverage, verdict?.table && inputs],
        () => verdict?.table && truthTable(board, verdict, verdict.table, inputs),
      );
    },
  };
}

/** @param {OpenBoard} board */
function headlineOf({ verdict, scene: { size, stage }, isGrading }) {
  /** @type {(picture: IconName, word: string, ...more: (string | false | null | undefined)[]) => (Node | string)[]} */
  const line = (picture, word, ...more) => [
    icon(picture),
    h("span", {}, h("strong", {}, word), " ", h("small", {}, inline(more.filter(Boolean).join(" · ")))),
  ];
  const area = size && `${size[0]}, area ${size[1]}`;
  if (!verdict) return line("clock", isGrading ? "Grading…" : "Not graded", area);
  if (verdict.isUnfilled && stage?.isFillIn) return line("point", "Not finished", "Fill each `?` on the board");
  if (verdict.isUnfilled) return line("wire", "Not begun", "Place pieces, and wire them up");
  if (verdict.outcome === "error") return line("warning", "Has errors", area);
  if (verdict.outcome === "fail") return line("close", "Not yet", area);
  if (verdict.outcome === "unproved") return line("question", "Unproved", area);
  const next = verdict.nextStar ? `${verdict.nextStar} earns another star` : stage?.par && `par ${stage.par}`;
  const earned = verdict.stars === null ? [] : [stars(verdict.stars)];
  return [
    ...line("check", stage ? "Pass" : "No errors", verdict.isSampled && "sampled, not proved", area, next || null),
    ...earned,
  ];
}

/**
 * @param {OpenBoard} board
 * @param {Verdict} verdict
 */
function offersOf(board, { outcome, counterexample, nextStage, isUnfilled }) {
  const watch = board.frame?.panel?.world && button("Watch it run", () => board.run({ type: "world" }));
  if (outcome !== "pass") {
    if (watch) return watch;
    return counterexample && !isUnfilled && board.tick !== null && createReplayButton(board, counterexample);
  }
  const label = "Its name, or nothing to have one made";
  const register = () =>
    ask({ title: "Keep it as a part", label, verb: "Register" }, async (name) => {
      const given = await board.host.ask("register", { path: board.path, name: name || null });
      notify(`It is in your library, as \`${given}\`.`);
    });
  return [
    nextStage && h("a", { class: "button primary", href: route("stage", nextStage) }, "Next stage"),
    !nextStage && board.scene.stage?.kind && h("a", { class: "button primary", href: route("stages") }, "Go on"),
    watch,
    !board.scene.isSnapshot && !board.scene.map && button("Register as a part", register),
  ];
}

/**
 * Makes the button that replays `counterexample`. It ignores presses until the core has reached the last step.
 * @param {OpenBoard} board
 * @param {Counterexample} counterexample
 */
function createReplayButton(board, counterexample) {
  const label = "Replay the failure";
  const replayButton = button(label, async () => {
    if (replayButton.ariaDisabled) return;
    replayButton.ariaDisabled = "true";
    const showBusyLabel = () =>
      (replayButton.textContent = `Replaying ${counterexample.stepCount.toLocaleString("en")} steps…`);
    const labelTimer = setTimeout(showBusyLabel, BUSY_LABEL_DELAY_MS);
    await board.run({ type: "replay", counterexample });
    clearTimeout(labelTimer);
    [replayButton.ariaDisabled, replayButton.textContent] = [null, label];
  });
  return replayButton;
}

/**
 * @param {Diagnostic} diagnostic
 * @param {(diagnostic: Diagnostic) => void} goTo
 */
function finding(diagnostic, goTo) {
  const { code, isError, message, notes, file, line } = diagnostic;
  const place =
    line &&
    (file ? ` in ${file}, line ${line[0]}` : button(`line ${line[0]}`, () => goTo(diagnostic), { class: "link" }));
  return h(
    "li",
    { class: isError ? "error" : "warning" },
    h("p", {}, inline(message)),
    notes.map((note) => h("small", {}, inline(note))),
    h("small", {}, `${isError ? "error" : "warning"} ${code} `, place),
  );
}

/**
 * @param {OpenBoard} board
 * @param {Verdict} verdict
 * @param {Table} table
 * @param {number[]} present The inputs as they are now.
 */
function truthTable(board, { outcome, isUnfilled, coverage }, { inputs, outputs, rows }, present) {
  const heads = [...inputs, ...outputs].map((name, index) =>
    h("th", { class: index === inputs.length ? "first" : null }, name),
  );
  // Check marks in every row would claim a pass, so a board that has none gets no marks.
  const isInconclusive = outcome !== "pass" && !isUnfilled && rows.every((row) => row.isRight);
  const lines = rows.map((row) => {
    const isCompared = row.isRight !== null && !isUnfilled;
    const mark = !isCompared || isInconclusive ? "" : row.isRight ? "✓" : "✗";
    const label = `Try ${inputs.map((name, index) => `${name} = ${row.inputs[index]}`).join(", ")}`;
    const tryIt = button(icon("play"), () => board.run({ type: "tryRow", inputs: row.inputs }), {
      class: "quiet",
      "aria-label": label,
      title: label,
    });
    return h(
      "tr",
      { class: mark === "✗" ? "wrong" : null, "aria-current": String(row.inputs) === String(present) },
      row.inputs.map((value) => h("td", {}, value)),
      row.wanted.map((value, index) => h("td", { class: index === 0 ? "first" : null }, value)),
      h("td", { class: "first" }, isCompared && `${row.given} `, h("span", { class: "mark" }, mark)),
      h("td", {}, tryIt),
    );
  });
  const head = h("tr", {}, heads, h("th", { class: "first" }, "yours"), h("th", {}, "try"));
  const caption = isInconclusive && h("caption", {}, "No row differs, but each is only one step from power-on.");
  return h(
    "table",
    { "aria-label": "Truth table", title: coverage },
    caption,
    h("thead", {}, head),
    h("tbody", {}, lines),
  );
}
