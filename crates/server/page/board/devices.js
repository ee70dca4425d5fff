// The devices of a panel that are pictures: a digit of seven segments, and a world.

import { button, h, redraw, svg } from "../ui/dom.js";

/** @import { World } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** The stroke of each segment, from `a` to `g`. */
const SEGMENTS = ["M6 3h12", "M21 6v12", "M21 24v12", "M6 39h12", "M3 24v12", "M3 6v12", "M6 21h12"];

/**
 * @param {string} label
 * @param {number} segments A bit for each, of which `a` is the highest.
 */
export function digit(label, segments) {
  const isLit = (/** @type {number} */ index) => (segments >> (SEGMENTS.length - 1 - index)) % 2 === 1;
  const lit = [..."abcdefg"].filter((_, index) => isLit(index)).join(" ");
  const strokes = SEGMENTS.map((d, index) => svg("path", { d, class: isLit(index) ? "lit" : null }));
  const picture = svg(
    "svg",
    { viewBox: "-4 -4 32 50", role: "img", "aria-label": `segments ${lit || "none"}` },
    strokes,
  );
  return h("span", { class: "digit" }, picture, label);
}

/**
 * A world's picture, over the button that runs it. The sprites stay in the page, so that they glide.
 * @param {OpenBoard} board
 */
export function worldView(board) {
  const [ground, things] = [svg("g", {}), svg("g", {})];
  const [picture, caption] = [svg("svg", { role: "img", "aria-label": "World" }, ground, things), h("span")];
  const run = button("Run", () => board.run({ type: "world" }), { class: "primary" });
  const element = h("div", { class: "world" }, picture, h("div", { class: "row" }, run, caption));
  return {
    element,
    update(/** @type {World | null} */ world) {
      element.hidden = !world;
      if (!world) return;
      picture.setAttribute("viewBox", `0 0 ${world.width} ${world.ground.length}`);
      redraw(ground, world.ground, () =>
        world.ground.flatMap((row, y) => [...row].map((mark, x) => square(mark, x, y))),
      );
      const looks = world.sprites.map(({ mark, colour }) => ({ mark, colour }));
      redraw(things, looks, () =>
        looks.map(({ mark, colour }) =>
          svg("g", { class: `sprite ${colour}` }, svg("circle", { r: 0.45 }), svg("text", {}, mark)),
        ),
      );
      for (const [index, { at }] of world.sprites.entries()) {
        const sprite = things.children[index];
        if (!(sprite instanceof SVGElement)) continue;
        // One that has just appeared has nowhere to glide from.
        sprite.style.transitionProperty = sprite.style.opacity === "1" ? "" : "opacity";
        sprite.style.opacity = at ? "1" : "0";
        if (at) sprite.style.transform = `translate(${at[0] + 0.5}px, ${at[1] + 0.5}px)`;
      }
      caption.textContent = world.caption;
    },
  };
}

/**
 * @param {string} mark
 * @param {number} x
 * @param {number} y
 */
function square(mark, x, y) {
  if (mark === "#") return svg("rect", { x, y, width: 1, height: 1 });
  return svg("text", { x: x + 0.5, y: y + 0.5 }, mark === "." ? "·" : mark);
}
