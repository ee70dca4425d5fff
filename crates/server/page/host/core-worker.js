// One worker that runs the core, and the copy of the files that it has.

/** @import { Envelope, Reply } from "../protocol.js" */

/** @typedef {Record<string, string | null>} FileChanges The new text of each file, or `null` if it is gone. */
/** @typedef {{ envelope?: Envelope, archive?: number[] }} Errand See `Message` in `crates/wasm`. */
/**
 * @typedef {object} Workspace
 * @property {Promise<WebAssembly.Module>} module
 * @property {ReadonlyMap<string, string>} texts
 * @property {(path: string, text: string | null, base: string | null) => void} write
 */

/** A worker, which is started when it is first needed and answers one message at a time. */
export class CoreWorker {
  /**
   * The last progress that the worker reported for its current message.
   * @type {string | null}
   */
  progress = null;
  #workspace;
  /** @type {Worker | null} */
  #worker = null;
  /**
   * The texts that the worker has.
   * @type {Map<string, string>}
   */
  #sent = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {((why: Error) => void) | null} */
  #abandon = null;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
  }

  /** @param {Errand} errand */
  send(errand) {
    const reply = this.#queue.then(() => this.#exchange(errand));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Ends the work in hand, if there is any. WebAssembly cannot be interrupted, so the worker goes with it. */
  stop(why = "it was stopped") {
    if (!this.#abandon) return;
    this.#worker?.terminate();
    this.#abandon(new Error(why));
    [this.#worker, this.#abandon] = [null, null];
    this.#sent.clear();
  }

  /**
   * @param {Errand} errand
   * @returns {Promise<Reply>}
   */
  async #exchange(errand) {
    const module = await this.#workspace.module;
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    /** @type {string} */
    const answer = await new Promise((resolve, reject) => {
      this.#abandon = reject;
      this.progress = null;
      worker.onmessage = (/** @type {MessageEvent<string | { progress: string }>} */ { data }) => {
        if (typeof data === "string") resolve(data);
        else this.progress = data.progress;
      };
      worker.onerror = () => this.stop("relayc has failed, and will start afresh. Your files are as they were");
      worker.postMessage({ module, message: JSON.stringify({ ...errand, files: this.#takeChanges() }) });
    });
    this.#abandon = null;
    /** @type {{ reply: Reply, files: FileChanges }} */
    const { reply, files } = JSON.parse(answer);
    for (const [path, text] of Object.entries(files)) {
      this.#workspace.write(path, text, this.#sent.get(path) ?? null);
      if (text === null) this.#sent.delete(path);
      else this.#sent.set(path, text);
    }
    return reply;
  }

  /** @returns {FileChanges} */
  #takeChanges() {
    const [before, now] = [this.#sent, this.#workspace.texts];
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter((it) => before.get(it) !== now.get(it));
    this.#sent = new Map(now);
    return Object.fromEntries(changed.map((path) => [path, now.get(path) ?? null]));
  }
}
