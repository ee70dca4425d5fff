// Tells the user things: a passing notice, or a banner that stays while a trouble lasts.

import { byId, fill, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { inline, sentence } from "./prose.js";

/** @import { Child } from "./dom.js" */

/** How long a notice is shown, in milliseconds. */
const NOTICE_TIME = 5000;
/** The most characters that can be read in that time. A longer notice stays until it is dismissed. */
const LONGEST_PASSING = 80;

let timer = 0;

/** @param {string} message */
export function notify(message) {
  dismiss();
  fill(byId("notice"), h("span", {}, inline(sentence(message))), iconButton("close", "Dismiss", dismiss));
  if (message.length <= LONGEST_PASSING) timer = setTimeout(dismiss, NOTICE_TIME);
}

export function dismiss() {
  clearTimeout(timer);
  fill(byId("notice"));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Waits for some work, and says why if it fails.
 * @template T
 * @param {Promise<T>} work
 */
export async function attempt(work) {
  try {
    return await work;
  } catch (error) {
    notify(messageOf(error));
    return null;
  }
}

/** A strip across the top of the page, for one kind of trouble. */
export class Banner {
  #element = h("div", { class: "banner", role: "alert" });

  /**
   * @param {string} message
   * @param {Child} [remedy]
   */
  show(message, remedy) {
    if (this.#element.isConnected) return;
    fill(this.#element, icon("warning"), h("span", {}, inline(message)), remedy);
    byId("banners").append(this.#element);
  }

  hide() {
    this.#element.remove();
  }
}
