// Modal dialogs.

import { button, fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { messageOf } from "./notices.js";
import { inline, sentence } from "./prose.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a dialog, which is removed once it is closed.
 * @param {string} title
 * @param {...Child} children
 */
export function showDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const body = h("div", { class: "dialog-body" }, ...children);
  const dialog = h("dialog", { "aria-label": title }, h("header", {}, h("h2", {}, title), close), body);
  dialog.addEventListener("close", () => dialog.remove());
  // Its children cover it, so a press on the dialog itself is on its backdrop.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Shows a form, which stays open with the reason if `submit` fails.
 * @param {string} title
 * @param {Child} fields
 * @param {string} verb
 * @param {() => Promise<unknown>} submit
 */
export function showForm(title, fields, verb, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  const buttons = [button("Cancel", () => dialog.close()), h("button", { class: "primary" }, verb)];
  const form = h("form", {}, fields, problem, h("div", { class: "row end" }, buttons));
  const dialog = showDialog(title, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit().then(
      () => dialog.close(),
      (error) => fill(problem, inline(sentence(messageOf(error)))),
    );
  });
}

/**
 * Asks for one line of text.
 * @param {{ title: string, label: string, value?: string, verb: string }} question
 * @param {(answer: string) => Promise<unknown>} submit
 */
export function ask({ title, label, value, verb }, submit) {
  const field = h("input", { value, autofocus: true, autocapitalize: "off", spellcheck: "false" });
  showForm(title, h("label", { class: "field" }, label, field), verb, () => submit(field.value.trim()));
  field.select();
}

/**
 * Shows what came of something.
 * @param {string} title
 * @param {string[]} lines
 */
export function report(title, lines) {
  showDialog(
    title,
    lines.map((line) => h("p", {}, inline(line))),
  );
}
