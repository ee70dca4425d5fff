// The two places that the page runs in: the server of `relayc open`, and the static site.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const top = path.resolve(import.meta.dirname, "../../..");
export const binary = process.env.RELAYC ?? path.join(top, "target/debug/relayc");
export const site = process.env.RELAYC_SITE ?? path.join(top, "target/web");

/** The text of a file of this repository. */
export function own(name) {
  return fs.readFileSync(path.join(top, name), "utf8");
}

/** Makes a folder with some files, which goes when the test ends. */
export function folderWith(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "relayc-page-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** Runs the command line. */
export function relayc(folder, ...args) {
  return spawnSync(binary, args, { cwd: folder, encoding: "utf8" });
}

/** Runs `relayc open` until the test ends. */
export async function serve(t, folder, ...args) {
  const child = spawn(binary, ["open", "--no-browser", ...args], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const stop = () => (child.kill("SIGKILL"), ended);
  t.after(stop);
  const [address] = await once(readline.createInterface(child.stdout), "line");
  return { address, stop, pid: child.pid };
}

async function startServer(t, files) {
  const folder = folderWith(t, files);
  const file = (name) => path.join(folder, name);
  return {
    ...(await serve(t, folder)),
    folder,
    read: async (_, name) => (fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : null),
  };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the site's files and nothing more, from a folder that is not the top of its host. */
async function startSite(t, files) {
  const server = http.createServer((request, response) => {
    const file = path.join(site, request.url.replace(/^\/play\//, "").replace(/^$/, "index.html"));
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    response.end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  t.after(stop);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const key = (name) => `relayc:/play/:${name}`;
  const stored = Object.entries(files).map(([name, value]) => ({ name: key(name), value }));
  return {
    address: `${origin}/play/`,
    stop,
    storageState: { cookies: [], origins: [{ origin, localStorage: stored }] },
    read: (page, name) => page.evaluate((key) => localStorage.getItem(key), key(name)),
  };
}

export const HOSTS = { server: startServer, site: startSite };
