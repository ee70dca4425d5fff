// The screen of stages: what comes next, each pack with one's progress in it, and the folder's boards.

import { route } from "../routes.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { inline, stars } from "../ui/prose.js";
import { listScreen } from "./shell.js";

/** @import { Host } from "../host/host.js" */
/** @import { Act, BoardEntry, Pack, StageEntry } from "../protocol.js" */

/**
 * @param {Host} host
 * @param {AbortSignal} signal
 */
export function stagesScreen(host, signal) {
  return listScreen(host, signal, {
    title: "Stages",
    load: () => host.ask("catalog", {}),
    build: ({ packs, boards, problems }) => [
      upNext(packs),
      ...problems.map((problem) => h("p", { class: "problem" }, inline(problem))),
      ...packs.map(packSection),
      boards.length > 0 && boardsSection(boards),
    ],
  });
}

/** @param {Pack} pack */
function stagesOf(pack) {
  return pack.groups.flatMap((group) => group.stages);
}

/** @param {Pack[]} packs */
function upNext(packs) {
  const begun = packs.filter((pack) => stagesOf(pack).some((it) => it.isCleared));
  const goals = [...begun, ...packs].flatMap((pack) => pack.next ?? []);
  const next = goals.find((it) => it.isNew) ?? goals[0];
  const isNewcomer = begun.length === 0;
  const welcome = [
    h("h1", {}, "From one relay to a computer"),
    h("p", {}, "Place relays and wire on a grid, make each board do its job, and then make it smaller."),
  ];
  const card =
    next &&
    h(
      "div",
      { class: "next" },
      h("p", { class: "eyebrow" }, isNewcomer ? "Start here" : "Up next"),
      next.story && h("p", { class: "story" }, inline(next.story)),
      h("h2", {}, next.title),
      h("p", {}, inline(next.aim)),
      h("a", { class: "button primary", href: route("stage", next.name) }, isNewcomer ? "Start" : "Continue"),
    );
  return h("section", { class: "hero" }, h("div", {}, welcome), card);
}

/** @param {Pack} pack */
function packSection(pack) {
  const all = stagesOf(pack);
  const cleared = all.filter((it) => it.isCleared).length;
  const progress = h("progress", { max: all.length, value: cleared });
  const groups = pack.groups.map(actSection);
  const count = `${cleared} of ${all.length} cleared${pack.stars === null ? "" : `, ${pack.stars} ★`}`;
  return h(
    "section",
    { "aria-label": pack.title },
    h("header", {}, h("h2", {}, pack.title), h("label", {}, count, progress)),
    groups,
    pack.achievements.length > 0 && achievements(pack),
  );
}

/**
 * An act that needs more stars is folded away, but any of its stages can still be started.
 * @param {Act} act
 */
function actSection({ title, story, opensAt, stages }) {
  const content = [
    story && h("p", { class: "story" }, inline(story)),
    h("ul", { class: "cards" }, stages.flatMap(stageCards)),
  ];
  if (opensAt === null) return h("div", { class: "group" }, h("h3", {}, title), content);
  const summary = h("summary", {}, h("h3", {}, title), h("small", {}, `opens at ${opensAt} ★`));
  return h("details", { class: "group", open: stages.some((it) => it.isBegun) }, summary, content);
}

/** @param {StageEntry} stage */
function stageCards(stage) {
  const targets = [stage.kind, stage.par && `par ${stage.par}`, stage.bestKnown && `best known ${stage.bestKnown}`];
  const own = [stage.bestByHand && `yours: ${stage.bestByHand}`, stage.bestByTool && `by tool: ${stage.bestByTool}`];
  const state = stage.isCleared ? [icon("check"), h("span", { class: "unseen" }, "cleared")] : stage.isBegun && "begun";
  const card = h(
    "a",
    { class: stage.isCleared ? "card cleared" : "card", href: route("stage", stage.name) },
    h("strong", {}, stage.title),
    h("span", { class: "state" }, stage.stars !== null && stars(stage.stars), state),
    h("small", {}, targets.filter(Boolean).join(" · ")),
    own.some(Boolean) && h("small", { class: "own" }, own.filter(Boolean).join(" · ")),
    stage.bestUnproved && h("small", { class: "unproved" }, `unproved: ${stage.bestUnproved}`),
  );
  const game = [h("strong", {}, "Play it with a friend"), h("small", {}, "on a board that comes ready built")];
  const cards = stage.isGame ? [card, h("a", { class: "card", href: route("game", stage.name) }, game)] : [card];
  return cards.map((it) => h("li", {}, it));
}

/** @param {Pack} pack */
function achievements(pack) {
  const items = pack.achievements.map(({ title, goal, isEarned }) =>
    h(
      "li",
      { class: isEarned ? "badge earned" : "badge" },
      h("span", { role: "img", "aria-label": isEarned ? "earned" : "not yet earned" }, isEarned ? "★" : "☆"),
      h("div", {}, h("strong", {}, title), h("small", {}, inline(goal))),
    ),
  );
  return h("div", { class: "group" }, h("h3", {}, "Achievements"), h("ul", { class: "cards" }, items));
}

/** @param {BoardEntry[]} boards */
function boardsSection(boards) {
  const cards = boards.map(({ path, stage, size }) => {
    const about = h("small", {}, `${stage ?? "no stage"} · ${size ?? "has errors"}`);
    return h("li", {}, h("a", { class: "card", href: route("board", path) }, h("strong", {}, path), about));
  });
  const list = h("ul", { class: "cards" }, cards);
  return h("section", { "aria-label": "Your boards" }, h("header", {}, h("h2", {}, "Your boards")), list);
}
