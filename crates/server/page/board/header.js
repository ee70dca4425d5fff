// The bar over a board: the way back, its name, undo and redo, and a link to share.

import { linkTo } from "../link.js";
import { route } from "../routes.js";
import { showDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { toolbar } from "./toolbar.js";

/** @import { Command } from "./commands.js" */
/** @import { OpenBoard } from "./open-board.js" */

/**
 * @param {OpenBoard} board
 * @param {Command[]} commands
 */
export function header(board, commands) {
  const [title, buttons] = [h("h1"), toolbar("History and actions", commands, "icon")];
  const list = board.scene.isSnapshot ? "library" : "stages";
  const back = h("a", { class: "button quiet", href: route(list), "aria-label": `Back to the ${list}` }, icon("back"));
  // The address of a local server is of no use to anyone else, and holds its secret.
  const share = board.host.archive && iconButton("link", "Share a link", () => attempt(showLink(board)));
  return {
    element: h("header", {}, back, title, h("small", {}, board.path), share, buttons.element),
    update() {
      title.textContent = board.scene.stage?.title ?? board.path;
      buttons.update();
    },
  };
}

/** @param {OpenBoard} board */
async function showLink({ host, path, verdict }) {
  const link = await linkTo(await host.ask("share", { path }));
  const field = h("input", { value: link, readonly: true, autofocus: true, "aria-label": "Link" });
  const copy = button("Copy", async () => {
    field.select();
    await attempt(navigator.clipboard.writeText(link).then(() => (copy.textContent = "Copied")));
  });
  const about =
    "This link holds the board and its parts. Whoever opens it gets a copy, and loses nothing of their own.";
  showDialog(
    "Share this board",
    h("p", {}, about),
    verdict?.outcome === "unproved" && h("p", { class: "unproved" }, "It is unproved, and will be so for them too."),
    h("div", { class: "row link" }, field, navigator.clipboard && copy),
  );
  field.select();
}
