// The screen of the library: the parts by stage and area, and the ways in and out for a whole workspace.

import { thumbnail } from "../board/thumbnail.js";
import { route } from "../routes.js";
import { ask, report, showForm } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { attempt, notify } from "../ui/notices.js";
import { download, uploadButton } from "../ui/transfer.js";
import { listScreen } from "./shell.js";

/** @import { Archive, Host } from "../host/host.js" */
/** @import { Part } from "../protocol.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {() => Promise<void>} Reload */

/**
 * @param {Host} host
 * @param {AbortSignal} signal
 */
export function libraryScreen(host, signal) {
  return listScreen(host, signal, {
    title: "Library",
    load: () => host.ask("parts", {}),
    build: (parts, reload) => [
      h("h1", {}, "Library"),
      parts.length === 0 && h("p", { class: "empty" }, "No parts yet. A board that passes can be kept here as a part."),
      h("ul", { class: "cards parts" }, ...parts.map((part) => partCard(host, part, reload))),
      h("div", { class: "transfers" }, saves(host, reload), host.archive && workspace(host, host.archive, reload)),
    ],
  });
}

/**
 * @param {Host} host
 * @param {Part} part
 * @param {Reload} reload
 */
function partCard(host, { name, path, stage, size, area, isSmallest, isSampled, isUnproved, flaw, drawing }, reload) {
  const rename = () =>
    ask({ title: `Rename ${name}`, label: "New name", value: name, verb: "Rename" }, async (to) => {
      const users = await host.ask("renamePart", { name, to });
      notify(users.length > 0 ? `Renamed it, also in ${users.join(", ")}.` : "Renamed it.");
      await reload();
    });
  const remove = () =>
    showForm(`Remove ${name}?`, h("p", {}, "Its file will be deleted."), "Remove", async () => {
      await host.ask("removePart", { name });
      await reload();
    });
  return h(
    "li",
    { class: "part" },
    h("h3", {}, stage ?? "No stage"),
    h("a", { href: route("board", path) }, thumbnail(drawing), h("strong", {}, name)),
    h("small", {}, size ? `${size}, area ${area}` : "has errors", isSmallest && " · ★ smallest"),
    isSampled && h("small", { class: "unproved" }, "sampled, not proved"),
    flaw && h("small", { class: isUnproved ? "unproved" : "problem" }, flaw),
    h(
      "div",
      { class: "row" },
      button("Rename", rename, { "aria-label": `Rename ${name}` }),
      button("Remove", remove, { "aria-label": `Remove ${name}` }),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} about
 * @param {...Child} buttons
 */
function transfer(title, about, ...buttons) {
  return h("section", {}, h("h2", {}, title), h("p", {}, about), h("div", { class: "row" }, ...buttons));
}

/**
 * @param {Host} host
 * @param {Reload} reload
 */
function saves(host, reload) {
  const exportSave = async () => {
    const { text, warnings } = await host.ask("exportSave", {});
    download("relayc.save.json", text);
    if (warnings.length > 0) report("About this save", warnings);
  };
  return transfer(
    "Saves of the browser game",
    "Bring in the parts and drafts of a save, or take yours to the game. Nothing here is replaced.",
    uploadButton("Import a save", ".json", async (file) => {
      const lines = await host.ask("importSave", { text: await file.text() });
      await reload();
      report(`Imported ${file.name}`, lines);
    }),
    button("Export a save", () => attempt(exportSave())),
  );
}

/**
 * @param {Host} host
 * @param {Archive} archive
 * @param {Reload} reload
 */
function workspace(host, archive, reload) {
  return transfer(
    "Your workspace",
    "Your work is saved in this browser. As a zip archive, it is a folder that the relayc command opens.",
    button("Download workspace", () => attempt(archive.download())),
    uploadButton("Upload a workspace", ".zip", async (file) => {
      const files = await archive.read(file);
      const count = Object.keys(files).length;
      if (count === 0) throw new Error(`${file.name} has no boards or stages`);
      const folder = await host.ask("merge", { files });
      await reload();
      const apart = `Some of its files differ from yours, so all of them are in the folder \`${folder}\`.`;
      report(`Uploaded ${file.name}`, [folder ? apart : "It is now part of your workspace.", `Files: ${count}.`]);
    }),
  );
}
