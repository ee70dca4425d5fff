// Takes the picture of the page that the README shows.

import path from "node:path";
import { after, test } from "node:test";

import { opening } from "./support/boards.js";
import { closeBrowser, visit } from "./support/browser.js";
import { own, top } from "./support/hosts.js";

after(closeBrowser);

test("docs/page.png", async (t) => {
  const look = { colorScheme: "dark", reducedMotion: "reduce", viewport: { width: 1180, height: 720 } };
  const player = await visit(t, { ...opening("half-adder.rg", own("examples/half-adder.rg")), ...look });
  await player.press("Try a = 1, b = 0");
  await player.open("Signals");
  await player.sees("#pane-signals", /s\s+1[^]*has settled/);
  await player.open("Text");
  await player.page.mouse.move(0, 0);
  await player.painted();
  await player.page.screenshot({ path: path.join(top, "docs/page.png") });
});
