// Starts the page, and shows the screen that its address names.

import { boardScreen } from "./board/screen.js";
import { runInBrowser } from "./host/browser.js";
import { Host } from "./host/host.js";
import { connectToServer } from "./host/server.js";
import { readLink } from "./link.js";
import { currentRoute, route } from "./routes.js";
import { libraryScreen } from "./screens/library.js";
import { problemScreen } from "./screens/shell.js";
import { stagesScreen } from "./screens/stages.js";
import { byId, fill, h } from "./ui/dom.js";
import { dismiss, messageOf } from "./ui/notices.js";

/** @import { Screen } from "./screens/shell.js" */

const isServed = document.querySelector("meta[name=relayc-host]")?.getAttribute("content") === "server";
const host = new Host(isServed ? connectToServer : runInBrowser);

/** Aborted when the screen in view is left. */
let visit = new AbortController();

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Screen>}
 */
async function openScreen(signal) {
  const { kind, subject } = currentRoute();
  switch (kind) {
    case "library":
      return libraryScreen(host, signal);
    case "board":
      return boardScreen(host, subject, signal);
    case "stage":
    case "game":
      return boardScreen(host, await host.ask("start", { stage: subject, isSolved: kind === "game" }), signal);
    case "link": {
      const path = await host.ask("receive", await readLink(subject));
      signal.throwIfAborted();
      history.replaceState(null, "", route("board", path));
      return boardScreen(host, path, signal);
    }
    default:
      return stagesScreen(host, signal);
  }
}

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  dismiss();
  document.querySelector("dialog")?.close();
  const [loadingMessage, startTime] = [h("p", { class: "loading" }, "Loading…"), performance.now()];
  fill(byId("screen"), loadingMessage);
  // The list of stages waits for gradings, which take seconds for an unproved board.
  const elapsedTimer = setInterval(() => {
    loadingMessage.textContent = `Loading… ${Math.round((performance.now() - startTime) / 1000)} s`;
  }, 1000);
  const screen = await openScreen(signal).catch((error) => problemScreen(messageOf(error)));
  clearInterval(elapsedTimer);
  if (signal.aborted) return;
  document.title = `${screen.title} · relayc`;
  fill(byId("screen"), screen.element);
  screen.focus.focus({ preventScroll: true });
}

addEventListener("hashchange", navigate);
void navigate();
