// Typed text that is in no file, kept in the browser so that a reload does not lose it.

/** @typedef {{ text: string, base: string }} Draft Some text, and the version that it was typed over. */

/** @param {string} path */
function keyOf(path) {
  return `relayc-draft:${path}`;
}

/**
 * @param {string} path
 * @param {Draft | null} draft
 */
export function keepDraft(path, draft) {
  try {
    if (draft) localStorage.setItem(keyOf(path), JSON.stringify(draft));
    else localStorage.removeItem(keyOf(path));
  } catch {
    // The text is still in its pane, and leaving the page asks first.
  }
}

/**
 * @param {string} path
 * @returns {Draft | null}
 */
export function readDraft(path) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(path)) ?? "null");
  } catch {
    return null;
  }
}
