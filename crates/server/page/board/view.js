// The canvas. It is painted only when something has changed, or a signal is on its way.

import { h } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { paintEditing, paintMarks } from "./overlay.js";
import { paintPieces, paintPlate } from "./paint.js";
import { Pen, readTheme } from "./pen.js";
import { Wavefront } from "./wavefront.js";

/** @import { Editor } from "./editor.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** The picture of an open board. */
export class View {
  camera = new Camera();
  canvas = h("canvas", {
    class: "board",
    tabindex: 0,
    role: "application",
    "aria-label": "Board. The arrows move the cursor, Space uses the tool, and ? lists the keys.",
  });
  #board;
  #editor;
  #theme = readTheme();
  /** @type {Wavefront | null} */
  #wavefront = null;
  #isScheduled = false;

  /**
   * @param {OpenBoard} board
   * @param {Editor} editor
   * @param {AbortSignal} signal
   */
  constructor(board, editor, signal) {
    this.#board = board;
    this.#editor = editor;
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    const recolour = () => {
      this.#theme = readTheme();
      this.repaint();
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour, { signal });
    board.onScene((before, { shift }) => {
      const [old, { drawing, trail }] = [before.drawing, board.scene];
      const isResized = old?.width !== drawing?.width || old?.height !== drawing?.height;
      if (shift) this.camera.follow({ x: shift[0], y: shift[1] });
      // After a gesture, nothing moves away from the pointer unless the board has outgrown the view.
      const mayStay = shift && drawing && this.camera.shows(drawing);
      if (before.trail.length !== trail.length || (isResized && this.camera.isFitted && !mayStay)) this.fit();
    });
  }

  /** Brings the whole board into view. */
  fit() {
    if (this.#board.scene.drawing) this.camera.fit(this.#board.scene.drawing);
    this.repaint();
  }

  /** Asks for one painting, before the next frame. A hidden tab has no frames. */
  repaint() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => {
      this.#isScheduled = false;
      this.#paint(now);
    });
  }

  #resize() {
    [this.camera.width, this.camera.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (this.camera.isFitted) this.fit();
    this.repaint();
  }

  /** @param {number} now */
  #paint(now) {
    const [{ scene, tick, diagnostics, verdict }, editor, { visible }] = [this.#board, this.#editor, this.camera];
    const [pen, { drawing }] = [new Pen(this.canvas, this.camera, this.#theme), scene];
    if (!drawing || !tick) return;
    if (this.#wavefront?.drawing !== drawing) this.#wavefront = new Wavefront(drawing);
    this.#wavefront.follow(tick, now);

    pen.context.globalAlpha = scene.isBroken ? 0.35 : 1;
    paintPlate(pen, drawing, visible);
    if (scene.trail.length === 0) paintMarks(pen, diagnostics, verdict?.outcome === "unproved" ? "unproved" : "bad");
    paintPieces(pen, drawing, visible, { tick, levelAt: this.#wavefront.at(now), lit: editor.signal });
    paintEditing(pen, drawing, editor);
    if (this.#wavefront.isMoving(now)) this.repaint();
  }
}
