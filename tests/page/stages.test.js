// The list of stages, a first visit, and addresses.

import assert from "node:assert/strict";

import { NOT } from "./support/boards.js";
import { own } from "./support/hosts.js";
import { BOTH, EVERYWHERE, SERVER, pageTest } from "./support/suite.js";

pageTest("a first visit passes a stage in three taps, and is led on", EVERYWHERE, {}, async (player) => {
  await player.press("Start", "link");
  await player.verdict(/Not finished/);
  await player.tap([1, 0]);
  await player.press(/passes east/);
  await player.verdict(/Pass/);
  await player.fileHas("first-relay.rg", /1---&>--\(out\)/);

  await player.press("Next stage", "link");
  await player.sees("h1", /The other relay/);
  await player.press("Show a hint");
  await player.sees(".hints", /\w/);
  await player.page.goBack();
  await player.sees("h1", /The first relay/);
  await player.page.reload();
  await player.verdict(/Pass/);
  await player.press("Back to the stages", "link");
  await player.sees(".card.cleared", /The first relay/);
  await player.sees(".next", /Up next\s+The other relay/i);
});

pageTest("a first stage can be passed with keys alone", SERVER, {}, async (player) => {
  await player.keys("Tab", "Enter");
  await player.verdict(/Not finished/);
  await player.keys("Space");
  await player.sees("dialog", /Pick a piece/);
  await player.keys("Enter");
  await player.verdict(/Pass/);
  await player.keys("ArrowUp", "Space", "ArrowDown", "ArrowRight");
  await player.sees("footer", /out = 1/);
});

const solved = { files: { "mine.rg": NOT, "xor.rg": own("examples/xor.rg") } };
pageTest("the list has pars, bests and achievements, and finds one's board", BOTH, solved, async (player) => {
  await player.sees(".card[href$='/xor']", /par 12 · best known 9\s+yours: area 9/);
  await player.sees(".badge.earned", /First light/);
  await player.sees(".badge:not(.earned)", /Gatekeeper/);
  await player.go("#/stage/not");
  await player.verdict(/Pass/);
  assert.equal(await player.read("not.rg"), null);
});

pageTest("an address that leads nowhere says why", BOTH, { route: "#/stage/xro" }, async (player) => {
  await player.sees("main", /cannot be opened[^]*xro/);
  await player.go("#/board/..%2Foutside.rg");
  await player.sees("main", /not a board in this folder/);
  await player.go("#/board/%E0%A4%A");
  await player.sees("main", /cannot be opened/);
});

const MARKUP = "<img src=x onerror=alert(1)>";
const stage = `title = "${MARKUP}"\ntask = "${MARKUP}"\nlesson = "\`${MARKUP}\`"\nhints = ["${MARKUP}"]
inputs = ["a"]\noutputs = ["out"]\nbehaviour = "out = not a"\n`;
const files = {
  "pack/pack.toml": `title = "${MARKUP}"\n[[groups]]\ntitle = "${MARKUP}"\nstages = ["odd"]\n`,
  "pack/odd.toml": stage,
  "é #1 <b>.rg": NOT.replace("Mine.", `</textarea>${MARKUP}`).replace("stage not", 'stage "pack/odd.toml"'),
};
pageTest("the words of a pack, and a file's name, stay text", BOTH, { files }, async (player) => {
  await player.sees("section:has(.cleared)", /<img src=x/);
  assert.equal(await player.page.locator("main img, main b").count(), 0);
  await player.press(/é #1 <b>\.rg/, "link");
  await player.verdict(/Pass/);
  await player.press("Show a hint");
  for (const place of ["h1", ".task", ".lesson code", ".hints"]) await player.sees(place, /^<img src=x/);
  assert.equal(await player.page.locator("img").count(), 0);
});

pageTest("every screen fits its width, and every control has a name", BOTH, solved, async (player) => {
  for (const route of ["#/stages", "#/library", "#/board/xor.rg", "#/game/chair/chair"]) {
    await player.go(route);
    await player.page.reload();
    await player.page.locator("h1").waitFor();
    const tree = await player.page.locator("body").ariaSnapshot();
    assert.match(tree, /- (link|button) "/);
    assert.doesNotMatch(tree, /- (link|button|textbox|checkbox|combobox|tab|img|progressbar)(:|$| \[)/m);
    const overflows = (elements) => elements.filter((it) => it.scrollWidth > it.clientWidth).length;
    assert.equal(await player.page.locator("html, .list-screen, .board-screen").evaluateAll(overflows), 0, route);
  }
});
