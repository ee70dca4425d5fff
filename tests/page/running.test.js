// A board that is alive: its signals, its verdict, a panel, a program, and the searches.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { ADDER, NOT, WRONG_NOT, opening } from "./support/boards.js";
import { own } from "./support/hosts.js";
import { eventually } from "./support/player.js";
import { BOTH, SERVER, pageTest } from "./support/suite.js";

pageTest("an input is worked, stepped on and back, and watched", BOTH, opening("not.rg", NOT), async (player) => {
  await player.open("Signals");
  await player.sees(".port.output", /out\s+1/);
  await player.sees("#pane-signals", /has settled/);
  await player.tap([2, 0]);
  await player.sees("footer", /out = 1/);
  await player.press("Watch");
  await player.press("Pause");
  await player.tap([1, -1]);
  await player.control("a 1").waitFor();
  await player.sees(".port.output", /out\s+1/);
  await player.press("Step on");
  await player.press("Step on");
  await player.sees(".port.output", /out\s+0/);
  await player.control(/1, then z$/, "img").waitFor();
  await player.press("Step back");
  await player.sees(".port.output", /out\s+1/);
  await player.press("Speed ×1");
  await player.control("Speed ×4").waitFor();
  await player.sees(".port.output", /out\s+0/);
});

pageTest(
  "a part can be looked into, but not changed there",
  BOTH,
  { route: "#/board/half-adder.rg", files: ADDER },
  async (player) => {
    const shows = (word) => eventually(async () => assert.ok((await player.painted()).words.includes(word)));
    await shows("XOR");
    await player.tap([1, 3]);
    await player.press("Look inside");
    await shows("!");
    assert.ok(await player.control("Wire").isDisabled());
    await player.press("XOR");
    await shows("XOR");
  },
);

pageTest(
  "a failure is shown in the table and on the board, and replays",
  BOTH,
  opening("not.rg", WRONG_NOT),
  async (player) => {
    await player.verdict(/Not yet/);
    if (player.device === "touch") await player.page.locator("summary").tap();
    await player.sees(".findings", /wrong output/);
    assert.equal(await player.page.locator(".truth .wrong").count(), 2);
    await player.press("Try a = 1");
    await player.sees(".truth [aria-current=true]", /^1/);
    await player.press("Replay the failure");
    await player.sees(".truth [aria-current=true]", /^0/);
    await player.tap([2, 0]);
    await player.sees("footer", /wrong output/);
    await player.press(/^line /);
    await player.control("Board text", "textbox").waitFor();
  },
);

const ring = "board\n  1---!>--+\n      |   |\n      +---+\nend\n";
pageTest(
  "nothing is painted or asked while the page is idle or hidden",
  SERVER,
  opening("not.rg", NOT),
  async (player) => {
    let asked = 0;
    player.page.on("request", (request) => request.url().endsWith("api") && asked++);
    const activity = async () => [asked, (await player.painted()).count];
    const comesToRest = () =>
      eventually(async () => assert.deepEqual(await activity(), await sleep(700).then(activity)));
    await player.verdict(/Pass/);
    await comesToRest();

    await player.open("Text");
    await player.control("Board text", "textbox").fill(ring);
    const [before] = await activity();
    await eventually(() => assert.ok(asked > before + 5));
    await player.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await comesToRest();
  },
);

pageTest("the picture follows the colour scheme", SERVER, opening("not.rg", NOT), async (player) => {
  const brightness = async (colorScheme) => {
    await player.page.emulateMedia({ colorScheme });
    const { x, y, scale } = await player.painted();
    const read = (canvas, [x, y]) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[1];
    return player.page.locator("canvas.board").evaluate(read, [x + scale * 0.15, y + scale * 0.85]);
  };
  await eventually(async () => assert.ok((await brightness("light")) > 200));
  await eventually(async () => assert.ok((await brightness("dark")) < 60));
});

pageTest("two play the electric chair, and nothing on the screen tells the trap", BOTH, {}, async (player) => {
  await player.press(/Play it with a friend/, "link");
  await player.verdict(/Pass/);
  const pick = async (chair, then) => {
    await player.press(String(chair));
    await player.press("Confirm");
    await player.sees(".panel-status", then);
  };
  const screenAfterTrapping = async (chair) => {
    await player.press("New game");
    await player.sees(".panel-status", /A, trap a chair/);
    await pick(chair, /B, take a seat/);
    const state = () => [
      document.body.outerHTML,
      document.activeElement.outerHTML,
      document.querySelector("input").value,
    ];
    return player.page.evaluate(state);
  };
  assert.deepEqual(await screenAfterTrapping(3), await screenAfterTrapping(11));
  assert.ok(!(await player.page.locator("canvas.board").isVisible()));
  await pick(11, /B, trap a chair/);
  await player.sees("main .panel", /Player B[^]*shocks 1[^]*Shock!\s+on/);
  await player.press(/^Show the board/);
  await player.page.locator("canvas.board").waitFor();
});

const cpu = opening("cpu8.rg", own("examples/cpu8.rg"));
cpu.files["fibonacci.asm"] = own("examples/programs/fibonacci.asm");
pageTest("a program runs on the CPU, and its memory is shown", BOTH, cpu, async (player) => {
  await player.open("Program");
  await player.press("Run");
  await player.press("Skip ahead");
  await player.sees(".memory tbody", /0\s+1\s+2\s+3\s+4\s+5\s+6\s+7\s+8\s+9\s+0/);
  await player.control("Program", "combobox").selectOption("fibonacci.asm");
  await player.press("Run");
  await player.press("Skip ahead");
  await player.sees(".memory", /89\s+144\s+233/);
  await player.sees(".program", /Halted/);
  await player.control("Program text", "textbox").fill("A = 1\nD = what");
  await player.press("Run");
  await player.sees(".program .problem", /line 2/);
  await player.page.reload();
  await player.open("Program");
  await player.control("Program", "combobox").selectOption("fibonacci.asm");
  assert.equal(await player.control("Program text", "textbox").inputValue(), "A = 1\nD = what");
});

pageTest(
  "a search shows its best, stops, and changes the file only when asked",
  BOTH,
  { route: "#/stage/selector8" },
  async (player) => {
    const blank = await player.read("selector8.rg");
    await player.open("Search");
    await player.press("Build one for me");
    await player.sees(".search", /Round \d of 8\. The best so far is/);
    await player.press("Stop");
    await player.sees(".search", /Stopped/);
    assert.equal(await player.read("selector8.rg"), blank);
    await player.press("Use this board");
    await player.verdict(/Pass/);
    await player.press("Undo");
    await player.fileHas("selector8.rg", blank);
  },
);

pageTest(
  "shrink finds a smaller board",
  BOTH,
  opening("not.rg", NOT.replace("--(out)", "--+---+---(out)")),
  async (player) => {
    await player.verdict(/area 4/);
    await player.open("Search");
    await player.press("Shrink this board");
    await player.press("Use this board");
    await player.verdict(/Pass.*area 2/s);
  },
);
