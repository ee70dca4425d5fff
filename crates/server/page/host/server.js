// Reaches the core through the server of `relayc open`.

import { Banner } from "../ui/notices.js";
import { Unreachable } from "./host.js";

/** @import { Transport } from "./host.js" */

/** How long to wait before trying a server that has gone, in milliseconds. */
const RETRY = 1500;

const banner = new Banner();

/**
 * @param {() => void} onChange
 * @returns {Transport}
 */
export function connectToServer(onChange) {
  let following = new AbortController();
  // A browser has few connections to one server, so a hidden tab gives its own up.
  const followIfVisible = () => {
    following.abort();
    following = new AbortController();
    if (!document.hidden) void follow(onChange, following.signal);
  };
  document.addEventListener("visibilitychange", followIfVisible);
  followIfVisible();
  const headers = { "Content-Type": "application/json" };
  return { send: (envelope) => call("api", { method: "POST", headers, body: JSON.stringify(envelope) }) };
}

/**
 * Reports each change to the folder, and the server's return after it has been away.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
async function follow(onChange, signal) {
  /** @type {number | null} */
  let seen = null;
  while (!signal.aborted) {
    try {
      /** @type {number} */
      const count = await call(seen === null ? "changes" : `changes?since=${seen}`, { signal });
      if (count !== seen) onChange();
      seen = count;
    } catch {
      seen = null;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<T>}
 */
async function call(path, options) {
  const response = await fetch(path, options).catch(() => null);
  options.signal?.throwIfAborted();
  // A server that was started anew on this port has another secret.
  if (!response || response.status === 403) {
    banner.show("The server has stopped. Run `relayc open` again, and use the address that it prints.");
    throw new Unreachable("the server has stopped, so that was not done");
  }
  banner.hide();
  if (!response.ok) throw new Error(`the server refused that: ${(await response.text()).trim()}`);
  return response.json();
}
