// The core as the screens see it, wherever it runs.

/** @import { Envelope, Reply, Requests } from "../protocol.js" */

/**
 * A workspace that is kept in the browser.
 * @typedef {object} Archive
 * @property {() => Promise<void>} download Saves it as a zip archive.
 * @property {(file: File) => Promise<Record<string, string>>} read Reads the files of an archive.
 */
/**
 * A way to reach the core.
 * @typedef {object} Transport
 * @property {(envelope: Envelope) => Promise<Reply>} send
 * @property {Archive} [archive]
 */

/** The failure of a request that reached no core. */
export class Unreachable extends Error {}

/**
 * The value in a reply. A refusal is thrown.
 * @param {Reply} reply
 */
export function unwrap(reply) {
  if ("error" in reply) throw new Error(reply.error);
  return reply.ok;
}

/** The core. It fires `change` when its files may have been changed from elsewhere. */
export class Host extends EventTarget {
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #transport;

  /** @param {(onChange: () => void) => Transport} connect */
  constructor(connect) {
    super();
    this.#transport = connect(() => this.dispatchEvent(new Event("change")));
  }

  /** The workspace, if the browser keeps it. */
  get archive() {
    return this.#transport.archive;
  }

  /**
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Requests[Type][0]} fields
   */
  async ask(type, fields) {
    const reply = await this.#transport.send({ tab: this.#tab, request: { ...fields, type } });
    return /** @type {Requests[Type][1]} */ (unwrap(reply));
  }
}
