// Declares tests, each of which is skipped with the reason if something that it needs is missing.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { closeBrowser, missing, visit } from "./browser.js";

after(closeBrowser);

export const SERVER = [["server", "mouse"]];
export const SITE = [["site", "mouse"]];
/** Each host once, and each device once. */
export const BOTH = [...SERVER, ["site", "touch"]];
export const EVERYWHERE = [...BOTH, ["server", "touch"], ...SITE];

/** Declares a test for each of some pairs of a host and a device. `options` are those of `visit`. */
export function pageTest(name, places, options, body) {
  for (const [host, device] of places) {
    const skip = missing(host);
    assert.ok(!skip || !process.env.CI, `nothing may be skipped in CI, but ${skip}`);
    test(`${name} (${host}, ${device})`, { skip }, async (t) => body(await visit(t, { ...options, host, device }), t));
  }
}
