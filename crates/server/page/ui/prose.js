// Lays out the plain text of lessons and messages.

import { h } from "./dom.js";

/**
 * A line, with what is between backticks as code.
 * @param {string} text
 */
export function inline(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * Paragraphs, of which an indented one keeps its lines and spaces.
 * @param {string} text
 */
export function paragraphs(text) {
  const blocks = text.split(/\n\s*\n/).filter((it) => it.trim());
  return blocks.map((block) => (/^[ \t]/m.test(block) ? h("pre", {}, block.trimEnd()) : h("p", {}, inline(block))));
}

/**
 * A message of the core's, as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return message.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
}

/**
 * Three stars, of which some are earned.
 * @param {number} earned
 */
export function stars(earned) {
  const attributes = { class: "stars", role: "img", "aria-label": `${earned} of 3 stars` };
  return h("span", attributes, "★".repeat(earned).padEnd(3, "☆"));
}
