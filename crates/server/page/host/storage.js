// The files of the static site's workspace, each under its own key in `localStorage`.

/** The start of each key. Two sites on one host keep apart by their folders. */
const PREFIX = `relayc:${new URL(".", location.href).pathname}:`;

/** How long the tabs' views of the storage are given to agree, in milliseconds. */
const SETTLING = 300;

/** The files by their paths. They stay whole in memory when the browser will not store them. */
export class StoredFiles {
  /** @type {Map<string, string>} */
  texts = new Map();
  /**
   * The paths whose latest change is only in memory.
   * @type {Set<string>}
   */
  #unsaved = new Set();
  #isBarred = false;
  /** Tells the other tabs which version each write replaced. */
  #channel = new BroadcastChannel(PREFIX);
  /**
   * For each file, what this tab has written since it last heard from another, and the versions that it replaced.
   * @type {Map<string, { text: string | null, replaced: (string | null)[] }>}
   */
  #written = new Map();
  #onAside;

  /**
   * @param {() => void} onChange Called when another tab has changed a file.
   * @param {(path: string, aside: string) => void} onAside Called when a version that clashed is kept at another path.
   */
  constructor(onChange, onAside) {
    this.#onAside = onAside;
    this.#channel.addEventListener("message", ({ data }) => this.#heard(data));
    try {
      for (const [key, text] of Object.entries(localStorage)) {
        if (key.startsWith(PREFIX)) this.texts.set(key.slice(PREFIX.length), text);
      }
    } catch {
      this.#isBarred = true;
    }
    addEventListener("storage", ({ key }) => {
      const path = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
      if (!key || !path || this.#unsaved.has(path)) return;
      this.#keep(path, localStorage.getItem(key));
      onChange();
    });
  }

  /** Whether some work would be lost if the page were closed. */
  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** Whether the browser refuses to store, or has refused something. */
  get isFailing() {
    return this.#isBarred || this.hasUnsaved;
  }

  /**
   * Changes or removes a file. If another tab has changed it since it read `base`, that version is set aside.
   * @param {string} path
   * @param {string | null} text
   * @param {string | null} base
   */
  write(path, text, base) {
    const theirs = this.#isBarred || this.#unsaved.has(path) ? null : localStorage.getItem(PREFIX + path);
    if (theirs !== null && theirs !== base && theirs !== text) this.#setAside(path, theirs);
    this.#keep(path, text);
    this.#unsaved.add(path);
    for (const each of this.#unsaved) this.#save(each);
    const replaced = [...(this.#written.get(path)?.replaced.slice(-3) ?? []), theirs];
    this.#written.set(path, { text, replaced });
    this.#channel.postMessage({ path, replaced: theirs });
  }

  /**
   * Takes note of another tab's write. Each tab sees the storage a moment late, so two can replace the same version
   * unawares. Then the one whose text did not last sets that aside.
   * @param {{ path: string, replaced: string | null }} write
   */
  #heard({ path, replaced }) {
    const own = this.#written.get(path);
    this.#written.delete(path);
    if (!own?.text || own.text === replaced || !own.replaced.includes(replaced)) return;
    const { text } = own;
    setTimeout(() => localStorage.getItem(PREFIX + path) === text || this.#setAside(path, text), SETTLING);
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  #setAside(path, text) {
    const aside = this.#unusedBeside(path);
    this.write(aside, text, null);
    this.#onAside(path, aside);
  }

  /** @param {string} path */
  #unusedBeside(path) {
    for (let number = 1; ; number++) {
      const other = path.replace(/\.\w+$/, number === 1 ? ".unsaved$&" : `.unsaved-${number}$&`);
      if (!this.texts.has(other)) return other;
    }
  }

  /**
   * @param {string} path
   * @param {string | null} text
   */
  #keep(path, text) {
    if (text === null) this.texts.delete(path);
    else this.texts.set(path, text);
  }

  /** @param {string} path */
  #save(path) {
    const text = this.texts.get(path);
    try {
      if (text === undefined) localStorage.removeItem(PREFIX + path);
      else localStorage.setItem(PREFIX + path, text);
      this.#unsaved.delete(path);
    } catch {
      // It stays among the unsaved, and is tried again with the next change.
    }
  }
}
