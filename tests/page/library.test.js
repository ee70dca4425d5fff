// The library of parts, and the browser game's saves.

import assert from "node:assert/strict";
import fs from "node:fs";

import { NOT, opening } from "./support/boards.js";
import { own } from "./support/hosts.js";
import { BOTH, pageTest } from "./support/suite.js";

pageTest("a part is registered, looked at, renamed and removed", BOTH, opening("not.rg", NOT), async (player) => {
  await player.press("Register as a part");
  await player.answer("");
  await player.sees("#notice", /not-2x1/);
  await player.go("#/library");
  await player.sees(".part", /not-2x1\s+2×1, area 2 · ★ smallest/);
  await player.press("not-2x1", "link");
  await player.sees("footer", /can be run, but not changed/);
  await player.press("Back to the library", "link");

  await player.press("Rename not-2x1");
  await player.answer("../out");
  await player.sees("dialog .problem", /\w/);
  await player.answer("inverter");
  await player.press("Remove inverter");
  assert.match(await player.read("parts/inverter.rg"), /!>/);
  await player.press("Remove");
  await player.sees("main", /No parts yet/);
  assert.equal(await player.read("parts/inverter.rg"), null);
});

pageTest("a save of the game comes in and goes out", BOTH, { route: "#/library" }, async (player) => {
  const upload = (text) =>
    player.page
      .locator("[accept='.json']")
      .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await upload("not a save");
  await player.sees("#notice", /Nothing was imported/);
  await upload(own("tests/fixtures/sample.save.json"));
  await player.sees("dialog", /Imported \d+ parts/);
  await player.press("Close");
  assert.ok((await player.page.locator(".part").count()) > 1);

  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Export a save")]);
  await player.keys("Escape");
  await upload(fs.readFileSync(await download.path()));
  await player.sees("dialog", /Imported 0 parts[^]*Skipped/);
});
