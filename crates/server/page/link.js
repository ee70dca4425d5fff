// Packs a board and its parts into an address, as deflated JSON in base64url.

import { route } from "./routes.js";

/** @import { Bundle } from "./protocol.js" */

/** The most bytes that a link may unpack to. */
const MAX_UNPACKED = 8 << 20;

/** @param {Bundle} bundle */
export async function linkTo(bundle) {
  const deflated = new Blob([JSON.stringify(bundle)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const content = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(route("link", content), location.href).href;
}

/**
 * Unpacks a link's content. The core checks what it holds.
 * @param {string} content
 * @returns {Promise<Bundle>}
 */
export async function readLink(content) {
  let size = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_UNPACKED) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(content.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { board, files } = await new Response(inflated.pipeThrough(limit)).json();
    return { board, files };
  } catch {
    throw new Error(size > MAX_UNPACKED ? "this link unpacks to more than 8 MiB" : "this link is cut short or damaged");
  }
}
