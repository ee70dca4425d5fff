// Finds and starts Chromium, and opens the page in it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

import { HOSTS, binary, site } from "./hosts.js";
import { Player, recordPaintings } from "./player.js";

const executablePath = process.env.PATH.split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));

const DEVICES = {
  mouse: { viewport: { width: 1280, height: 800 } },
  touch: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};

/** What is missing for the page to be run on a host, if anything is. */
export function missing(host) {
  if (!executablePath) return "chromium is not installed";
  if (!fs.existsSync(binary)) return "relayc is not built: run `cargo build`";
  return host === "site" && !fs.existsSync(site) && "the site is not built: run `crates/wasm/build-site.sh`";
}

let browser;

export async function closeBrowser() {
  await browser?.close();
}

/** Starts a host with some files, and opens a route in a new profile. Any error in the page fails the test. */
export async function visit(t, { host = "server", device = "mouse", files = {}, route = "", before, ...options }) {
  browser ??= await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const hosted = await HOSTS[host](t, files);
  const context = await browser.newContext({ ...DEVICES[device], storageState: hosted.storageState, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 20_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(hosted.address).origin) faults.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript(recordPaintings);
  if (before) await context.addInitScript(before);
  const player = new Player(await context.newPage(), hosted, device);
  await player.go(route);
  return player;
}
