// What only the static site does: storage, archives, links, and working offline.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";

import { ADDER, NOT, WRONG_NOT, opening } from "./support/boards.js";
import { visit } from "./support/browser.js";
import { folderWith, relayc } from "./support/hosts.js";
import { SITE, pageTest } from "./support/suite.js";

const hasZip = ["zip", "unzip"].every((program) => !spawnSync(program, ["-v"]).error);

pageTest(
  "a workspace goes to the command line, and comes back",
  SITE,
  { route: "#/library", files: ADDER },
  async (player, t) => {
    if (!hasZip) return t.skip("zip and unzip are not installed");
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Download workspace")]);
    const folder = folderWith(t);
    spawnSync("unzip", [await download.path()], { cwd: folder });
    const workspace = path.join(folder, "relayc-workspace");
    assert.equal(relayc(workspace, "register", "half-adder.rg").status, 0);

    const upload = async (name) => {
      spawnSync("zip", ["-r", name, "relayc-workspace"], { cwd: folder });
      await player.page.locator("[accept='.zip']").setInputFiles(path.join(folder, name));
    };
    await upload("first.zip");
    await player.sees(".part:has-text('half-adder')", /smallest/);
    await player.press("Close");
    fs.writeFileSync(path.join(workspace, "xor.rg"), NOT);
    await upload("second.zip");
    await player.sees("dialog", /differ from yours/);
    assert.deepEqual([await player.read("xor.rg"), await player.read("imported/xor.rg")], [ADDER["xor.rg"], NOT]);
  },
);

pageTest(
  "a link carries a board and its parts, and overwrites nothing",
  SITE,
  { route: "#/board/half-adder.rg", files: ADDER },
  async (sender, t) => {
    await sender.press("Share a link");
    const { hash } = new URL(await sender.control("Link", "textbox").inputValue());
    const files = { "half-adder.rg": NOT, "xor.rg": WRONG_NOT };
    const friend = await visit(t, { host: "site", device: "touch", files, route: hash });
    await friend.sees("h1", /Half adder/i);
    await friend.verdict(/Pass/);
    await friend.page.reload();
    await friend.verdict(/Pass.*3×5/s);
    assert.deepEqual([await friend.read("half-adder.rg"), await friend.read("xor.rg")], Object.values(files));

    const link = (bundle) => `#/link/${deflateSync(JSON.stringify(bundle)).toString("base64url")}`;
    await friend.go(hash.slice(0, -20));
    await friend.sees("main", /cut short/);
    await friend.go(link({ board: "a.rg", files: { "a.rg": NOT, "../../xor.rg": NOT } }));
    await friend.sees("main", /not a file that relayc keeps/);
    await friend.go(link({ board: "a.rg", files: { "a.rg": " ".repeat(9 << 20) } }));
    await friend.sees("main", /more than 8 MiB/);
  },
);

pageTest("it works offline once it has loaded", SITE, opening("not.rg", NOT), async (player) => {
  await player.page.evaluate(() => navigator.serviceWorker.ready);
  await player.page.waitForFunction(() => navigator.serviceWorker.controller);
  player.host.stop();
  await player.page.reload();
  await player.verdict(/Pass/);
  await player.open("Search");
  await player.press("Shrink this board");
  await player.sees(".search", /nothing smaller/);
});

function refuseToStore() {
  Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

pageTest(
  "it says when work cannot be saved, and still has it",
  SITE,
  { route: "#/stage/learn/first-relay", before: refuseToStore },
  async (player) => {
    await player.sees(".banner", /not saving your work/);
    await player.tap([1, 0]);
    await player.press(/passes east/);
    await player.verdict(/Pass/);
    await player.press("Back to the stages", "link");
    await player.sees(".card.cleared", /The first relay/);
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Download workspace")]);
    assert.ok(fs.readFileSync(await download.path()).includes("first-relay.rg"));
  },
);

pageTest(
  "a text is kept when another tab replaces the same version unawares",
  SITE,
  opening("not.rg", NOT),
  async (player) => {
    const [mine, theirs] = ["Typed", "Theirs"].map((word) => NOT.replace("Mine", word));
    await player.open("Text");
    await player.control("Board text", "textbox").fill(mine);
    await player.fileHas("not.rg", mine);
    const other = await player.inNewTab("#/library");
    const writeLate = ([text, replaced]) => {
      localStorage.setItem("relayc:/play/:not.rg", text);
      new BroadcastChannel("relayc:/play/:").postMessage({ path: "not.rg", replaced });
    };
    await other.page.evaluate(writeLate, [theirs, NOT]);
    await player.fileHas("not.unsaved.rg", mine);
    assert.equal(await player.read("not.rg"), theirs);
    await player.sees("#notice", /Two tabs changed/);
  },
);
