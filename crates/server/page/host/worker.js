// The script of a worker: passes each message through the WebAssembly module in `crates/wasm`.

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => number} call
 * @property {() => number} answer
 */

/** @type {Core | undefined} */
let core;

/**
 * Posts the description of a grading's progress, which is `length` bytes of the module's memory from `start`.
 * @param {number} start
 * @param {number} length
 */
function postProgress(start, length) {
  if (core)
    postMessage({ progress: new TextDecoder().decode(new Uint8Array(core.memory.buffer, start >>> 0, length)) });
}

addEventListener("message", (/** @type {MessageEvent<{ module: WebAssembly.Module, message: string }>} */ { data }) => {
  core ??= /** @type {Core} */ (
    new WebAssembly.Instance(data.module, { host: { post_progress: postProgress } }).exports
  );
  const message = new TextEncoder().encode(data.message);
  // Any call may grow the memory, so its buffer is looked up only afterwards.
  const start = core.reserve(message.length) >>> 0;
  new Uint8Array(core.memory.buffer).set(message, start);
  const length = core.call();
  postMessage(new TextDecoder().decode(new Uint8Array(core.memory.buffer, core.answer() >>> 0, length)));
});

export {};
