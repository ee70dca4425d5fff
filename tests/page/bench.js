// The figures for the page in `docs/internals/performance.md`. It needs a release build and the site.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { closeBrowser, visit } from "./support/browser.js";
import { own, site, top } from "./support/hosts.js";

const cleanups = [];
const run = { after: (cleanup) => cleanups.push(cleanup) };

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
}

/** Runs in the page. It times each painting, and notes when it ended and when a pointer was last lifted. */
function timeFrames() {
  const request = requestAnimationFrame;
  const clock = () => performance.timeOrigin + performance.now();
  window.paintings = [];
  addEventListener("pointerup", () => (window.lifted = clock()), true);
  window.requestAnimationFrame = (paint) =>
    request((now) => {
      const [start, count] = [clock(), window.painted.count];
      paint(now);
      const text = document.querySelector(".source textarea")?.value;
      if (window.painted.count > count) window.paintings.push({ time: clock() - start, end: clock(), text });
    });
}

/** The CPU of a folder of examples, with every board beside it. */
function cpuIn(folder) {
  const names = fs.readdirSync(path.join(top, folder)).filter((name) => name.endsWith(".rg"));
  return { files: Object.fromEntries(names.map((name) => [name, own(`${folder}/${name}`)])), route: "#/board/cpu8.rg" };
}

/** The time in script for each painted frame, with the handlers of events and answers shared among the frames. */
async function scriptPerFrame({ page }, act) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const script = async () =>
    (await session.send("Performance.getMetrics")).metrics.find((it) => it.name === "ScriptDuration").value;
  await page.evaluate(() => (window.paintings = []));
  const before = await script();
  await act();
  const [total, times] = [
    ((await script()) - before) * 1000,
    await page.evaluate(() => window.paintings.map((it) => it.time)),
  ];
  return `painting: ${summary(times)}; all script, ${(total / times.length).toFixed(1)} ms a frame`;
}

async function frames(player) {
  const { mouse } = player.page;
  await mouse.move(400, 400);
  await mouse.down();
  console.log("  pan:", await scriptPerFrame(player, () => mouse.move(500, 430, { steps: 100 })));
  await mouse.up();
  const zoom = async () => {
    for (let turn = 0; turn < 80; turn++) await mouse.wheel(0, turn < 40 ? -25 : 25);
  };
  console.log("  zoom:", await scriptPerFrame(player, zoom));
  await player.open("Program");
  await player.press("Run");
  console.log("  a program at ×4:", await scriptPerFrame(player, () => sleep(4000)));
  await player.press("Stop");
}

/** The times from a moment that `act` gives to the end of the first painting of another text. */
async function untilPainted(player, act) {
  const times = [];
  for (let turn = 0; turn < 21; turn++) {
    await sleep(400);
    await player.verdict(/./);
    const before = await player.page.evaluate(
      () => ((window.paintings = []), document.querySelector(".source textarea").value),
    );
    const start = await act(turn);
    const found = await player.page.waitForFunction(
      (before) => window.paintings.find((it) => it.text !== before),
      before,
      { polling: 100 },
    );
    times.push((await found.jsonValue()).end - (start ?? (await player.page.evaluate(() => window.lifted))));
  }
  return summary(times);
}

async function changes(player, text) {
  await player.press("Pause");
  await player.press("Fit the board");
  await player.press("Wire");
  // Each wire is in new rows under the board, so the edit is never refused.
  const height = Number((await player.page.locator(".headline").innerText()).match(/×(\d+)/)[1]);
  await player.keys("-");
  const draw = (turn) =>
    player.drag(
      [(turn % 7) * 3, height + 2 + Math.floor(turn / 7)],
      [(turn % 7) * 3 + 1, height + 2 + Math.floor(turn / 7)],
    );
  console.log("  a gesture to the picture:", await untilPainted(player, draw));
  if (!player.host.folder) return;
  const save = (turn) => {
    fs.writeFileSync(path.join(player.host.folder, "cpu8.rg"), `// ${turn}\n${text}`);
    return Date.now();
  };
  console.log("  a save to the picture:", await untilPainted(player, save));
}

function size() {
  const files = fs.readdirSync(site, { recursive: true }).map((name) => path.join(site, name));
  const sizes = files
    .filter((file) => fs.statSync(file).isFile())
    .map((file) => gzipSync(fs.readFileSync(file)).length);
  console.log(`the whole site, gzipped: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);
}

/** Grades each board through the same request on both hosts. The server is held to one core. */
async function grading() {
  const boards = { "alu8.rg": "examples", "cpu8.rg": "examples", "referee.rg": "examples/chair" };
  const medians = {};
  for (const host of ["server", "site"]) {
    const player = await visit(run, { host, route: "#/library" });
    if (host === "server") spawnSync("taskset", ["-a", "-p", "1", String(player.host.pid)]);
    for (const [name, folder] of Object.entries(boards)) {
      const time = async ([host, text]) => {
        const { Host } = await import("./host/host.js");
        const connect =
          host === "site"
            ? (await import("./host/browser.js")).runInBrowser
            : (await import("./host/server.js")).connectToServer;
        const [core, times] = [new Host(connect), []];
        for (let turn = 0; turn < 15; turn++) {
          const start = performance.now();
          const { outcome } = await core.ask("grade", { path: "board.rg", text });
          times.push(outcome === "pass" ? performance.now() - start : NaN);
        }
        return { first: times[0], median: times.sort((a, b) => a - b)[7] };
      };
      (medians[name] ??= {})[host] = await player.page.evaluate(time, [host, own(`${folder}/${name}`)]);
    }
  }
  for (const [name, { server, site }] of Object.entries(medians)) {
    const [native, wasm] = [server.median, site.median];
    const first = `the first, with loading, ${site.first.toFixed(0)} ms`;
    console.log(
      `grading ${name}: ${wasm.toFixed(0)} ms against ${native.toFixed(0)} ms, ${(wasm / native).toFixed(1)}×; ${first}`,
    );
  }
}

async function tidy() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

size();
for (const folder of ["examples", "examples/from-parts"]) {
  for (const host of ["server", "site"]) {
    console.log(`${folder}/cpu8.rg, ${host}`);
    const player = await visit(run, { host, ...cpuIn(folder), before: timeFrames });
    await player.verdict(/Pass/);
    await frames(player);
    await changes(player, own(`${folder}/cpu8.rg`));
    await tidy();
  }
}
await grading();
await tidy();
await closeBrowser();
