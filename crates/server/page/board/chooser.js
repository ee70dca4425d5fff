// A dialog of pieces to choose from: the palette, or what fits a slot.

import { showDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Choice } from "../protocol.js" */

/** The most choices that need no field to narrow them. */
const FEW = 8;

/**
 * @param {string} title
 * @param {Choice[]} choices
 * @param {(choice: Choice, index: number) => unknown} pick
 * @param {{ label: string, pick: () => unknown }} [other] One more thing that can be done.
 */
export function choose(title, choices, pick, other) {
  const closing = (/** @type {() => unknown} */ then) => () => {
    dialog.close();
    then();
  };
  const cards = choices.map((choice, index) => {
    const about = h("small", {}, choice.about, choice.isSmallest && " · ★ smallest");
    const label = [thumbnail(choice.drawing), h("strong", {}, choice.name), " ", about];
    const attributes = { class: "choice", autofocus: index === 0 && choices.length <= FEW };
    return button(
      label,
      closing(() => pick(choice, index)),
      attributes,
    );
  });
  const dialog = showDialog(
    title,
    choices.length > FEW && filterFor(cards),
    choices.length === 0 && h("p", {}, "Nothing that is left fits here. Empty another slot first."),
    h("div", { class: "choices" }, cards),
    other && h("div", { class: "row end" }, button(other.label, closing(other.pick))),
  );
  dialog.classList.add("beside");
}

/**
 * A field that narrows some buttons by their words. Enter takes the first that is left.
 * @param {HTMLButtonElement[]} cards
 */
function filterFor(cards) {
  // On a phone, focus would raise a keyboard over the choices.
  const autofocus = matchMedia("(pointer: fine)").matches;
  const field = h("input", { type: "search", placeholder: "Find a piece", "aria-label": "Find a piece", autofocus });
  field.addEventListener("input", () => {
    for (const card of cards) card.hidden = !card.textContent.toLowerCase().includes(field.value.trim().toLowerCase());
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    cards.find((card) => !card.hidden)?.click();
  });
  return field;
}
