// Verdicts other than a plain pass or failure: unproved, sampled, slow, and with a long counterexample.

import assert from "node:assert/strict";

import { own } from "./support/hosts.js";
import { BOTH, pageTest } from "./support/suite.js";

/** A stage that never checks its output, so that no board can be proved against it. */
const VACUOUS_STAGE = `inputs = ["a", "clk"]
outputs = ["out"]
stars.area = [9, 8]
behaviour = """
register r = r on rising clk
out = a when r
"""
`;
const VACUOUS_BOARD = 'stage "s.toml"\nboard\n(a)---+---(out)\n\n(clk) .\nend\n';

/** The options that open `board` as `b.rg`, beside `stage` as `s.toml`. */
function createOptions(stage, board) {
  return { route: "#/board/b.rg", files: { "s.toml": stage, "b.rg": board } };
}

const LATCH_OPTIONS = createOptions(
  own("tests/fixtures/table/buffer.toml"),
  own("tests/fixtures/table/latch.rg").replace("buffer.toml", "s.toml"),
);

async function expandVerdict(player) {
  if (player.device === "touch") await player.page.locator(".verdict summary").tap();
}

pageTest(
  "unproved board is neither a pass nor a failure",
  BOTH,
  createOptions(VACUOUS_STAGE, VACUOUS_BOARD),
  async (player) => {
    await player.verdict(/^Unproved/);
    await expandVerdict(player);
    await player.sees(".verdict[data-outcome=unproved] .findings", /proof.*E0408/s);
    assert.equal(await player.page.locator(".verdict :is(.stars, .offers > *)").count(), 0);
    await player.open("Search");
    assert.ok(await player.control("Shrink this board").isDisabled());
  },
);

pageTest(
  "sampled pass says that it is not proved",
  BOTH,
  createOptions(`allow_sampled = true\n${VACUOUS_STAGE}`, VACUOUS_BOARD),
  async (player) => {
    await player.verdict(/^Pass sampled, not proved/);
    await player.press("Register as a part");
    await player.answer("buffer");
    await player.sees("#notice", /buffer/);
    await player.go("#/library");
    await player.sees(".part .unproved", /sampled, not proved/);
  },
);

pageTest("table has no check marks when only longer runs fail", BOTH, LATCH_OPTIONS, async (player) => {
  await player.verdict(/Not yet/);
  await expandVerdict(player);
  await player.sees(".truth caption", /only one step from power-on/);
  assert.doesNotMatch(await player.page.locator(".truth").innerText(), /✓/);
});

const TIMER_STAGE = `inputs = ["clk"]
outputs = ["t"]
behaviour = """
register n[16] = if n == 49999 then 0 else (n + 1)[15:0] on rising clk
t = n == 49999
"""
`;
const EMPTY_TIMER = 'stage "s.toml"\nboard\n(clk)---+   +---(t)\nend\n';
pageTest(
  "long counterexample replays to its last step",
  BOTH,
  createOptions(TIMER_STAGE, EMPTY_TIMER),
  async (player) => {
    await player.verdict(/Not yet/);
    await player.press("Replay the failure");
    await player.open("Signals");
    await player.sees("#pane-signals", /Step 99998,.*has settled/s);
    await player.control("clk 1").waitFor();
  },
);

const PACK_FILES = {
  "mine/pack.toml": 'title = "Mine"\n[[groups]]\ntitle = "All"\nstages = ["s"]\n',
  "mine/s.toml": VACUOUS_STAGE,
  "b.rg": VACUOUS_BOARD.replace("s.toml", "mine/s.toml"),
};
pageTest("stage list shows an unproved board, which clears nothing", BOTH, { files: PACK_FILES }, async (player) => {
  await player.sees("[aria-label=Mine] .card:not(.cleared) .unproved", /unproved: area 2/);
  await player.sees("[aria-label=Mine] header", /0 of 1 cleared, 0 ★/);
});

/** Runs in the page. It holds back each verdict until `releaseVerdicts` is called, so that any grading is slow. */
function delayVerdicts() {
  const { promise: released, resolve } = Promise.withResolvers();
  window.releaseVerdicts = resolve;
  const { fetch } = window;
  window.fetch = async (url, options) => {
    const response = await fetch(url, options);
    if (options?.body?.includes('"type":"grade"')) await released;
    return response;
  };
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(listener) {
      set.call(this, async (event) => {
        if (String(event.data).includes('"outcome":')) await released;
        listener(event);
      });
    },
  });
}

pageTest(
  "slow grading shows its progress while the board stays usable",
  BOTH,
  { ...createOptions(VACUOUS_STAGE, VACUOUS_BOARD), before: delayVerdicts },
  async (player) => {
    await player.sees(".verdict .headline", /Grading…/);
    await player.sees(".grading-progress", /^\d+ s · \w+ing /);
    await player.open("Signals");
    await player.press("a 0");
    await player.sees(".port.output", /out\s+1/);
    await player.page.evaluate(() => window.releaseVerdicts());
    await player.verdict(/^Unproved/);
    assert.equal(await player.page.locator(".grading-progress").innerText(), "");
  },
);
