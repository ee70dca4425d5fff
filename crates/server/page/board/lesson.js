// The pane of a stage's task, its lesson, and its hints one at a time.

import { button, h, redraw } from "../ui/dom.js";
import { inline, paragraphs } from "../ui/prose.js";

/** @import { Stage } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */
/** @import { Pane } from "./tabs.js" */

/**
 * @param {OpenBoard} board
 * @returns {Pane}
 */
export function lessonPane(board) {
  const element = h("div", { class: "lesson" });
  let shown = 0;
  const hints = (/** @type {Stage} */ { hints }) => {
    const more = () => {
      shown++;
      update();
    };
    const items = hints.slice(0, shown).map((hint) => h("li", {}, inline(hint)));
    const label = shown === 0 ? "Show a hint" : "Show another hint";
    return [shown > 0 && h("ol", { class: "hints" }, items), shown < hints.length && button(label, more)];
  };
  const update = ({ stage } = board.scene) =>
    redraw(element, [stage, shown], () => {
      if (!stage) return null;
      const rules = stage.rules.map((rule) => h("p", {}, inline(rule)));
      const targets = [
        `At most ${stage.limit}.`,
        stage.par && `Par ${stage.par}.`,
        stage.bestKnown && `Best known ${stage.bestKnown}.`,
      ];
      return [
        h("p", { class: "task" }, inline(stage.task)),
        ...paragraphs(stage.lesson ?? ""),
        ...rules,
        stage.isFree && h("p", { class: "aside" }, targets.filter(Boolean).join(" ")),
        ...hints(stage),
      ];
    });
  return { title: "Task", element, isOffered: () => board.scene.stage !== null, update };
}
