// The frame around the screens that are lists.

import { route } from "../routes.js";
import { h, redraw } from "../ui/dom.js";
import { inline, sentence } from "../ui/prose.js";

/** @import { Host } from "../host/host.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {{ title: string, element: HTMLElement, focus: HTMLElement }} Screen */

/** How long a list waits for changes to end before it is fetched again, in milliseconds. */
const QUIET = 200;

/**
 * @param {string} title
 * @param {Child} content
 * @returns {Screen}
 */
function shell(title, content) {
  const tab = (/** @type {string} */ label, /** @type {string} */ href) =>
    h("a", { href, "aria-current": label === title ? "page" : null }, label);
  const brand = h("a", { class: "brand", href: route("stages") }, h("img", { src: "icon.svg", alt: "" }), "relayc");
  const links = h("nav", {}, tab("Stages", route("stages")), tab("Library", route("library")));
  const main = h("main", { tabindex: -1 }, content);
  return { title, element: h("div", { class: "list-screen" }, h("header", {}, brand, links), main), focus: main };
}

/**
 * A screen that lists something in the workspace, and keeps up with its files.
 * @template T
 * @param {Host} host
 * @param {AbortSignal} signal
 * @param {{ title: string, load: () => Promise<T>, build: (data: T, reload: () => Promise<void>) => Child }} list
 */
export async function listScreen(host, signal, { title, load, build }) {
  const content = h("div");
  const reload = async () => {
    const data = await load();
    redraw(content, data, () => build(data, reload));
  };
  await reload();
  let timer = 0;
  const reloadSoon = () => {
    clearTimeout(timer);
    // If it fails, the list that is there is still the best to show.
    timer = setTimeout(() => signal.aborted || reload().catch(() => {}), QUIET);
  };
  host.addEventListener("change", reloadSoon, { signal });
  return shell(title, content);
}

/** @param {string} message */
export function problemScreen(message) {
  const title = "That cannot be opened";
  const back = h("a", { class: "button primary", href: route("stages") }, "See the stages");
  return shell(title, h("div", { class: "empty" }, h("h1", {}, title), h("p", {}, inline(sentence(message))), back));
}
