// Moves files between the page and the user's disk.

import { button, h } from "./dom.js";
import { attempt } from "./notices.js";

/** The most bytes in a file that is uploaded, which is the core's limit for any file. */
const MAX_UPLOAD = 8 << 20;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => Promise<void>} take
 */
export function uploadButton(label, accept, take) {
  const input = h("input", { type: "file", accept, hidden: true });
  const receive = async () => {
    const file = input.files?.[0];
    input.value = "";
    if (file && file.size > MAX_UPLOAD) throw new Error(`${file.name} is larger than 8 MiB`);
    if (file) await take(file);
  };
  input.addEventListener("change", () => attempt(receive()));
  return [button(label, () => input.click()), input];
}
