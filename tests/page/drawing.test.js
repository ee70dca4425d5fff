// The gestures, by mouse, by touch and by keys.

import assert from "node:assert/strict";

import { ADDER, NOT, opening } from "./support/boards.js";
import { own, relayc } from "./support/hosts.js";
import { eventually } from "./support/player.js";
import { BOTH, EVERYWHERE, SERVER, pageTest } from "./support/suite.js";

pageTest("NOT is drawn, squeezed, and undone", EVERYWHERE, { route: "#/stage/not" }, async (player) => {
  await player.verdict(/Not begun/);
  const edit = (act) => player.changing("not.rg", act);
  await player.press("Relay !");
  await edit(() => player.tap([1, 2]));
  await player.press("Supply");
  await edit(() => player.tap([0, 2]));
  await player.press("Wire");
  await edit(() => player.drag([-1, 1], [1, 1], [1, 2]));
  await player.verdict(/Not yet/);
  // It overshoots the pin.
  const drawn = await edit(() => player.drag([1, 2], [2, 2], [2, 1], [3, 1], [3.6, 1]));
  await player.verdict(/Pass.*3×3/s);

  await edit(() => player.command("Squeeze"));
  await player.verdict(/Pass.*2×2/s);
  await player.press("Undo");
  await player.fileHas("not.rg", drawn);
  await player.verdict(/3×3/);
  await player.press("Redo");
  await player.verdict(/2×2/);
});

pageTest("NOT is drawn with the game's keys alone", SERVER, { route: "#/stage/not" }, async (player) => {
  const edit = (...keys) => player.changing("not.rg", () => player.keys(...keys));
  const hold = async (key, label) => {
    await player.keys(key);
    await player.page.locator(`[aria-label="${label}"][aria-pressed=true]`).waitFor();
  };
  await hold("1", "Supply");
  await edit("Space");
  await hold("!", "Relay !");
  await edit("ArrowRight", "Space");
  await edit("w", "ArrowDown", "ArrowLeft", "ArrowLeft", "Space", "ArrowRight", "ArrowRight", "ArrowUp", "Space");
  const drawn = await edit("c", "t", "t", "Space", "ArrowRight", "ArrowRight", "ArrowDown", "Space");
  await player.verdict(/Pass/);
  assert.equal(relayc(player.host.folder, "check", "not.rg").status, 0);

  await edit("e", "ArrowLeft", "Space", "ArrowUp", "Space");
  await player.verdict(/Not yet/);
  assert.equal(await edit("Control+z"), drawn);
  await hold("x", "Crossing");
  await hold("b", "Bus");
  await hold("v", "Select");
});

pageTest(
  "a piece is shown as a ghost, and is turned before it is placed",
  SERVER,
  opening("not.rg", NOT),
  async (player) => {
    await player.press("Relay &");
    await player.hover([1, 2]);
    await eventually(async () => assert.ok((await player.painted()).words.includes("&")));
    assert.equal(await player.read("not.rg"), NOT);
    await player.keys("r");
    assert.match(await player.changing("not.rg", () => player.tap([1, 2])), /^\/\/ Mine\.[^]*&v/);
  },
);

const adder = { route: "#/board/half-adder.rg", files: ADDER };
pageTest("boxes and pins move and turn, and their wires follow", BOTH, adder, async (player) => {
  const edit = (act) => player.changing("half-adder.rg", act);
  await player.press("Select");
  await edit(() => player.drag([1, 3], [2, 4]));
  await player.verdict(/Pass.*4×6/s);
  await edit(() => player.press("Turn"));
  await edit(() => player.press("Flip"));
  await player.verdict(/Pass/);
  for (let undone = 0; undone < 3; undone++) await edit(() => player.press("Undo"));
  await player.press("Fit the board");
  await edit(() => player.drag([1, -1], [3, 0]));
  await player.verdict(/Pass/);

  await player.tap([1, 3]);
  await player.press("Wires follow");
  await edit(() => player.drag([1, 3], [1, 4]));
  await player.verdict(/Not yet/);
});

pageTest("a block is copied, and lines, names and size change", SERVER, opening("not.rg", NOT), async (player) => {
  const edit = (act) => player.changing("not.rg", act);
  await player.keys("v");
  await player.drag([0, 1], [1, 0]);
  await player.press("Copy");
  await player.page.locator("canvas[data-tool=place]").waitFor();
  assert.equal((await edit(() => player.tap([0, 3]))).match(/1---!>/g).length, 2);
  await player.keys("h", "0");
  await player.hover([0, 1]);
  await edit(() => player.keys("O"));
  await player.verdict(/2×3/);
  await player.hover([1, 0]);
  await edit(() => player.keys("n"));
  await player.verdict(/Pass.*3×3/s);

  await player.keys("0");
  await player.tap([1, 0]);
  await player.press("Name");
  await player.answer("not a name");
  await player.sees("dialog .problem", /\w/);
  assert.match(await edit(() => player.answer("power")), /net power/);
  await player.command("Resize");
  await edit(() => player.answer("5x4"));
  await player.verdict(/Pass.*5×4/s);
  await edit(() => player.command("Turn the board"));
  await player.verdict(/Pass.*4×5/s);
  await player.command("Mark the lines that can go");
  await edit(() => player.press("Squeeze"));
});

const adderParts = { files: { "fa.rg": own("examples/full-adder.rg") }, route: "#/board/fa.rg" };
pageTest("an 8-bit adder is built from a registered part", SERVER, adderParts, async (player) => {
  const edit = (act) => player.changing("add8.rg", act);
  await player.press("Register as a part");
  await player.answer("adder");
  await player.sees("#notice", /adder/);
  await player.go("#/stage/add8");
  await player.command("Resize");
  await edit(() => player.answer("42x36"));
  await player.press("Fit the board");
  await player.press("Parts");
  await player.press(/^adder/);
  await player.page.locator("canvas[data-tool=place]").waitFor();
  for (let bit = 0; bit < 8; bit++) await edit(() => player.tap([13 + (bit % 2) * 14, 5 + (bit >> 1) * 8]));
  await player.press("Parts");
  await player.press(/^split/);
  for (const cell of [
    [2, 6],
    [2, 18],
    [38, 28],
  ]) {
    await edit(() => player.tap(cell));
  }

  const ends = await player.page.evaluate(async () => {
    const request = { type: "board", path: "add8.rg", action: { type: "open" } };
    const options = { method: "POST", headers: { "Content-Type": "application/json" } };
    const reply = await fetch("api", { ...options, body: JSON.stringify({ tab: "test", request }) });
    return (await reply.json()).ok.scene.drawing;
  });
  const toward = ({ x, y, side }, by) => [x + [0, by, 0, -by][side], y + [-by, 0, by, 0][side]];
  const pin = (name) =>
    toward(
      ends.pins.find((it) => it.name === name),
      1,
    );
  const boxes = (kind) => ends.boxes.filter((it) => it.kind === kind).sort((a, b) => a.y - b.y || a.x - b.x);
  const part = (index, name) =>
    toward(
      boxes("part")[index].terminals.find((it) => it.name === name),
      0.3,
    );
  const split = (index, name) =>
    toward(
      boxes("split")[index].terminals.find((it) => (name ? it.name === name : it.isBus)),
      0.3,
    );
  const connect = (from, to) => edit(async () => (await player.tap(from), player.tap(to)));

  await player.press("Connect");
  for (const [index, name] of ["a", "b", "s"].entries()) await connect(pin(name), split(index));
  await connect(pin("ci"), part(0, "ci"));
  await connect(pin("co"), part(7, "co"));
  await player.press("Connect a series");
  await connect(part(0, "co"), part(1, "ci"));
  for (const [index, name] of ["a", "b", "s"].entries()) await connect(split(index, "0"), part(0, name));
  await player.verdict(/Pass/);
});

pageTest(
  "a puzzle refuses what it forbids, and says why",
  SERVER,
  { route: "#/stage/learn/backwards" },
  async (player) => {
    const before = await player.read("backwards.rg");
    await player.command("Resize");
    await player.answer("9x9");
    await player.sees("dialog .problem", /\w/);
    assert.equal(await player.read("backwards.rg"), before);
  },
);

pageTest("a repair is made with no tool", BOTH, { route: "#/stage/learn/backwards" }, async (player) => {
  await player.tap([2, 0]);
  await player.press("Flip");
  await player.verdict(/Pass/);
});

pageTest("the view pans and zooms, and the file stays", BOTH, opening("not.rg", NOT), async (player) => {
  const fitted = await player.painted();
  await player.drag([0, 0], [1, 1]);
  const panned = await player.painted();
  assert.ok(Math.abs(panned.x - fitted.x - fitted.scale) < 2 && panned.scale === fitted.scale);

  await player.press("Wire");
  const [near, far, middle] = await player.pixels([
    [-1, -1],
    [1, 0],
    [0, -0.5],
  ]);
  if (player.device === "touch") await player.touch([near, far], [middle, far]);
  else await player.hover([0, 0]).then(() => player.page.mouse.wheel(0, 120));
  await eventually(async () => assert.ok((await player.painted()).scale < fitted.scale * 0.9));
  assert.equal(await player.read("not.rg"), NOT);
});
