// Runs the core in workers of this browser, for the static site.

import { button } from "../ui/dom.js";
import { Banner, attempt, notify } from "../ui/notices.js";
import { download } from "../ui/transfer.js";
import { CoreWorker } from "./core-worker.js";
import { unwrap } from "./host.js";
import { StoredFiles } from "./storage.js";

/** @import { Workspace } from "./core-worker.js" */
/** @import { Archive, Transport } from "./host.js" */

/**
 * @param {() => void} onChange
 * @returns {Transport}
 */
export function runInBrowser(onChange) {
  const banner = new Banner();
  const files = new StoredFiles(onChange, (path, aside) =>
    notify(`Two tabs changed ${path} at the same time. The version that gave way is kept as ${aside}.`),
  );
  const warnIfFailing = () => {
    if (!files.isFailing) return banner.hide();
    const remedy = button("Download workspace", () => attempt(archive.download()));
    banner.show("This browser is not saving your work: its storage is full or turned off.", remedy);
  };
  /** @type {Workspace} */
  const workspace = {
    module: fetch("relayc.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    texts: files.texts,
    write(path, text, base) {
      files.write(path, text, base);
      warnIfFailing();
    },
  };
  // Long work has workers of its own, so that editing never waits for it. A catalog grades boards.
  const [main, grader, searcher] = [new CoreWorker(workspace), new CoreWorker(workspace), new CoreWorker(workspace)];
  /** @type {Record<string, CoreWorker>} */
  const jobs = { grade: grader, search: searcher, squeezable: searcher, catalog: searcher };
  /** @type {Archive} */
  const archive = {
    async download() {
      download("relayc-workspace.zip", new Uint8Array(/** @type {number[]} */ (unwrap(await main.send({})))));
    },
    async read(file) {
      const reply = await main.send({ archive: [...new Uint8Array(await file.arrayBuffer())] });
      return /** @type {Record<string, string>} */ (unwrap(reply));
    },
  };

  warnIfFailing();
  addEventListener("beforeunload", (event) => files.hasUnsaved && event.preventDefault());
  // Without it the page still works, though not offline. A page that is not secure has none.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return {
    archive,
    async send(envelope) {
      // The grader cannot answer a request while it runs, so it posts its progress unasked.
      if (envelope.request.type === "progress") return { ok: grader.progress };
      const worker = jobs[envelope.request.job ?? envelope.request.type];
      worker?.stop();
      return envelope.request.type === "stop" ? { ok: null } : (worker ?? main).send({ envelope });
    },
  };
}
