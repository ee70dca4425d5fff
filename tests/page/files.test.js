// The text, and what keeps it from being lost: another editor, another tab, and a server that goes.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { ADDER, NOT, WRONG_NOT, opening } from "./support/boards.js";
import { serve } from "./support/hosts.js";
import { eventually } from "./support/player.js";
import { BOTH, SERVER, pageTest } from "./support/suite.js";

const not = opening("not.rg", NOT);

function save(player, name, text) {
  const file = path.join(player.host.folder, name);
  fs.writeFileSync(`${file}~`, text);
  fs.renameSync(`${file}~`, file);
}

async function textOf(player) {
  await player.open("Text");
  return player.control("Board text", "textbox");
}

pageTest("typing changes the file and the verdict, and errors keep the last picture", BOTH, not, async (player) => {
  const text = await textOf(player);
  await text.fill(WRONG_NOT);
  await player.verdict(/Not yet/);
  await player.fileHas("not.rg", WRONG_NOT);
  await text.fill(NOT.replace("!>", "@@"));
  await player.verdict(/Has errors/);
  assert.ok((await player.painted()).words.includes("out"));
  await player.press("Undo");
  await eventually(async () => assert.equal(await text.inputValue(), WRONG_NOT));
});

pageTest("the cell at the text's cursor is marked", SERVER, not, async (player) => {
  const text = await textOf(player);
  await player.verdict(/Pass/);
  const isMarked = async (cell) => {
    const { x, y, scale } = await player.painted();
    const read = (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
    const [red, , blue] = await player.page
      .locator("canvas.board")
      .evaluate(read, [x + (cell + 0.5) * scale, y + scale]);
    return blue > red + 100;
  };
  await text.focus();
  for (const [cell, mark] of ["1-", "!>"].entries()) {
    await text.evaluate((area, at) => area.setSelectionRange(at, at), NOT.indexOf(mark));
    await eventually(async () => assert.deepEqual([await isMarked(cell), await isMarked(1 - cell)], [true, false]));
  }
});

const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
pageTest(
  "a file keeps its line ends and its byte-order mark",
  SERVER,
  opening("not.rg", windows(NOT)),
  async (player) => {
    await (await textOf(player)).fill(WRONG_NOT);
    await player.fileHas("not.rg", windows(WRONG_NOT));
    assert.match(await player.changing("not.rg", () => player.command("Flip the board")), /^\ufeff([^\r\n]*\r\n)+$/);
  },
);

pageTest(
  "a save of a board or of its part changes the page",
  SERVER,
  { route: "#/board/half-adder.rg", files: ADDER },
  async (player) => {
    await player.verdict(/Pass/);
    save(player, "and.rg", ADDER["and.rg"].replaceAll("&", "!"));
    await player.verdict(/Not yet|errors/);
    save(player, "half-adder.rg", NOT);
    await player.sees("h1", /NOT/);
    fs.rmSync(path.join(player.host.folder, "half-adder.rg"));
    await player.sees("footer", /cannot read/);
    save(player, "half-adder.rg", WRONG_NOT);
    await player.verdict(/Not yet/);
  },
);

pageTest("text that is typed while an editor saves is kept beside the file", SERVER, not, async (player) => {
  const [typed, saved] = [NOT.replace("Mine", "Typed"), NOT.replace("Mine", "Saved")];
  await player.page.route("**/api", (route) => {
    if (route.request().postDataJSON().request.action?.type === "setText") save(player, "not.rg", saved);
    return route.continue();
  });
  const text = await textOf(player);
  await text.fill(typed);
  await player.sees("#notice", /not\.unsaved\.rg/);
  await player.page.unroute("**/api");
  await text.press("Control+End");
  await text.pressSequentially("// More.", { delay: 60 });
  assert.deepEqual([await player.read("not.rg"), await player.read("not.unsaved.rg")], [saved, typed]);
  await player.press("Keep mine");
  await player.fileHas("not.rg", `${typed}// More.`);
  await player.press("Undo");
  await player.fileHas("not.rg", saved);
});

pageTest("two tabs see each other's changes, and keep both when they clash", BOTH, not, async (first) => {
  const second = await first.inNewTab(not.route);
  await (await textOf(second)).fill(WRONG_NOT);
  await first.verdict(/Not yet/);

  const areas = await Promise.all([first, second].map(textOf));
  // Each has typed before either has sent.
  const texts = ["First", "Second"].map((word) => NOT.replace("Mine", word));
  await first.page.context().clock.install();
  await first.page.context().clock.pauseAt(Date.now() + 5000);
  await Promise.all(areas.map((area, index) => area.fill(texts[index])));
  await first.page.context().clock.resume();
  await eventually(async () =>
    assert.deepEqual([await first.read("not.rg"), await first.read("not.unsaved.rg")].sort(), texts),
  );
});

pageTest("a server that stops is reported, and what is typed reaches the next", SERVER, not, async (player, t) => {
  const text = await textOf(player);
  await player.verdict(/Pass/);
  await player.host.stop();
  await player.sees(".banner", /server has stopped/);
  await text.fill(WRONG_NOT);
  await player.sees(".source", /not saved yet/);
  await player.command("Flip the board");
  await player.sees("#notice", /not done/);
  assert.equal(await text.inputValue(), WRONG_NOT);

  player.page.on("dialog", (asking) => asking.accept());
  Object.assign(player.host, await serve(t, player.host.folder, "--port", new URL(player.host.address).port));
  await player.go(not.route);
  await player.fileHas("not.rg", WRONG_NOT);
});
