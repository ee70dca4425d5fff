// Makes elements. Every string becomes a text node or an attribute's value, so none is ever read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const FOCUSABLE = "a, button, input, select, summary, textarea";

/**
 * Makes an HTML element. An attribute such as `onclick` that is a function becomes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * Makes an SVG element.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === null || value === undefined) continue;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat().filter((it) => it !== false && it !== null && it !== undefined);
  return present.map((it) => (it instanceof Node ? it : String(it)));
}

/**
 * Replaces an element's children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** @type {WeakMap<Element, string>} */
const drawnStates = new WeakMap();

/**
 * Replaces an element's children if the state that they show has changed, and keeps the focus in its place.
 * @param {Element} parent
 * @param {unknown} state
 * @param {() => Child} build
 */
export function redraw(parent, state, build) {
  const key = JSON.stringify(state ?? null);
  if (drawnStates.get(parent) === key) return;
  drawnStates.set(parent, key);
  const focused = [...parent.querySelectorAll(FOCUSABLE)].findIndex((it) => it === document.activeElement);
  fill(parent, build());
  const successor = parent.querySelectorAll(FOCUSABLE)[focused];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Makes a button.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/**
 * Finds an element that `index.html` has.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}
