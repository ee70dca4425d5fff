// The tabs beside the board, of which one pane is shown at a time.

import { button, h } from "../ui/dom.js";

/**
 * @typedef {object} Pane
 * @property {string} title
 * @property {HTMLElement} element
 * @property {() => boolean} isOffered
 * @property {() => void} update Called while it is in view, whenever the board has changed.
 */

/** Whether the panes lie under the board, and not beside it. `board.css` has the same width. */
export const narrowScreen = matchMedia("(max-width: 760px)");

/** A row of tabs over their panes. On a narrow screen, pressing the open tab folds them away. */
export class Tabs {
  #entries;
  #chosen = "";
  #isFolded = false;
  #onPress;

  /**
   * @param {Pane[]} panes
   * @param {() => void} onPress Called when a tab is pressed.
   */
  constructor(panes, onPress) {
    this.#onPress = onPress;
    this.#entries = panes.map((pane) => {
      const id = `pane-${pane.title.toLowerCase()}`;
      const tab = button(pane.title, () => this.#press(pane), { class: "quiet", role: "tab", "aria-controls": id });
      return {
        pane,
        tab,
        panel: h("div", { id, class: "pane", role: "tabpanel", "aria-label": pane.title }, pane.element),
      };
    });
    const list = h("div", { role: "tablist", "aria-label": "Panes" }, ...this.#entries.map((it) => it.tab));
    this.element = h("div", { class: "tabs" }, list, ...this.#entries.map((it) => it.panel));
  }

  /** Hides the panes on a narrow screen. */
  fold() {
    this.#isFolded = true;
  }

  /** @param {string} title */
  show(title) {
    [this.#chosen, this.#isFolded] = [title, false];
    this.update();
  }

  update() {
    const offered = this.#entries.filter((it) => it.pane.isOffered());
    const open = offered.find((it) => it.pane.title === this.#chosen) ?? offered[0];
    this.element.classList.toggle("folded", this.#isFolded);
    for (const entry of this.#entries) {
      entry.tab.hidden = !offered.includes(entry);
      entry.tab.ariaSelected = String(entry === open);
      entry.panel.hidden = entry !== open;
    }
    open?.pane.update();
  }

  /** @param {Pane} pane */
  #press(pane) {
    const isOpen = this.#entries.some((it) => it.pane === pane && it.panel.checkVisibility());
    this.#onPress();
    [this.#chosen, this.#isFolded] = [pane.title, narrowScreen.matches && isOpen];
    this.update();
  }
}
