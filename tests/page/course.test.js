// The course's acts, and its gates, wiring puzzles, maps and devices.

import assert from "node:assert/strict";

import { eventually } from "./support/player.js";
import { BOTH, pageTest } from "./support/suite.js";

pageTest("an act tells its story, and the stars that open it", BOTH, {}, async (player) => {
  await player.sees("main", /You have inherited a workshop[^]*Wires that meet[^]*opens at 10/i);
});

pageTest("a gate goes in a slot, and can be opened", BOTH, { route: "#/stage/learn/and-gate" }, async (player) => {
  await player.verdict(/Not finished/);
  await player.tap([2, 1]);
  await player.press(/^AND/);
  await player.verdict(/Pass/);
  await player.command("Look inside");
  await eventually(async () => assert.ok((await player.painted()).words.includes("&")));
});

pageTest("a wiring puzzle is solved by a drag", BOTH, { route: "#/stage/learn/first-wire" }, async (player) => {
  await player.verdict(/Not yet/);
  await player.keys("w");
  await player.drag([-1, 0], [1, 0], [1, 1]);
  await player.verdict(/Pass/);
});

pageTest("a map's groups are made by taps", BOTH, { route: "#/stage/learn/map-pair" }, async (player) => {
  const ones = player.page.locator(".map button[data-value='1']");
  await ones.first().click();
  await player.press("Make a group");
  await player.sees(".verdict", /is in no group/);
  await player.press("Remove group A");
  await ones.first().click();
  await ones.last().click();
  await player.press("Make a group");
  await player.verdict(/Pass/);
  await player.fileHas("map-pair.rg", /\ngroup a\n$/);
});

const files = { "pump.rg": "stage learn/pump\nboard\n(full)---+---+\n             |\n         1---!>--(pump)\nend\n" };
pageTest("a world runs to its goal", BOTH, { files, route: "#/board/pump.rg" }, async (player) => {
  await player.verdict(/Pass/);
  await player.press("Watch it run");
  await player.sees("#pane-panel", /It reaches the goal/);
});
