// The page's icons, as paths on a grid of 24.

import { button, svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bus: "M3 15h7V5h11M3 19h11V9h7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M3 17h5V7h8v10h5",
  close: "M6 6l12 12M18 6L6 18",
  connect: "M3 16h4v4H3zM17 4h4v4h-4zM7 18h2m3 0v-2m0-3v-2m0-3V6m3 0h2",
  crossing: "M12 3v18M3 12h5m8 0h5",
  erase: "M9 20l-5-5L15 4l6 6-10 10zm0 0h11M9 10l6 6",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  link: "M10 14l4-4M8 11l-2.5 2.5a3.5 3.5 0 005 5L13 16M16 13l2.5-2.5a3.5 3.5 0 00-5-5L11 8",
  minus: "M6 12h12",
  more: "M4 7h16M4 12h16M4 17h16",
  one: "M12 3a9 9 0 100 18 9 9 0 000-18zM10 9.5l2.5-2v9",
  parts: "M7 5h10v14H7zM3 9h4M3 15h4M17 12h4",
  pause: "M9 5v14M15 5v14",
  play: "M8 5v14l11-7z",
  plus: "M6 12h12M12 6v12",
  point: "M6 3v15l4-3.5 3 6.5 2.5-1.2-3-6.3H18z",
  question: "M8 8.5a4 4 0 116.2 3.3c-1.4.9-2.2 1.5-2.2 3.2M12 19.5v.1",
  redo: "M15 5l4 4-4 4M19 9h-9a5 5 0 000 10h4",
  relayOff: "M3 4h12l7 8-7 8H3zM14 16l-5-6a1.7 1.7 0 112 .3l-2.5 2.2a2 2 0 002.5 3.2l3-3",
  relayOn: "M3 4h12l7 8-7 8H3zM11 8v5M11 16v.1",
  restart: "M5 5v5h5M5.5 10a7 7 0 1 1 .5 5.5",
  select: "M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3",
  stepBack: "M6 6v12M18 6v12l-8-6z",
  stepOn: "M18 6v12M6 6v12l8-6z",
  undo: "M9 5L5 9l4 4M5 9h9a5 5 0 010 10h-4",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  wire: "M3 17h9V7h9",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}

/**
 * A button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label });
}
