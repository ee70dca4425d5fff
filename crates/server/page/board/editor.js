// Turns presses and moves, from a pointer or from keys alike, into gestures for the core.

import { choose } from "./chooser.js";
import { contains, isOnBoard, isSameCell, pieceAt, pinAt, rectOf, signalAt, spanOf } from "./geometry.js";
import { workInput } from "./signals.js";

/** @import { Action, Drawing, Gesture, Line, Rect, Spot } from "../protocol.js" */
/** @import { OpenBoard } from "./open-board.js" */

/** @typedef {"point" | "wire" | "bus" | "place" | "connect" | "connectSeries" | "select" | "erase"} Tool */
/**
 * A gesture that has been begun.
 * @typedef {{ from: Spot } & (
 *   | { kind: "draw", path: Spot[], isBus: boolean }
 *   | { kind: "move", block: Rect }
 *   | { kind: "connect" | "movePin" | "select" | "erase" }
 * )} Drag
 */

/** The tool, the cursor and the selection. It fires `change` when any has changed. */
export class Editor extends EventTarget {
  /** @type {Spot} */
  cursor = { x: 0, y: 0 };
  showsCursor = false;
  /**
   * The spot that was last tapped. It stays while the mouse travels to a button.
   * @type {Spot | null}
   */
  tapped = null;
  /** @type {Drag | null} */
  drag = null;
  /** @type {Rect | null} */
  selection = null;
  /**
   * What the tool `place` puts down, and the name that it was taken by.
   * @type {{ name: string, drawing: Drawing } | null}
   */
  held = null;
  /**
   * The cell that the text's cursor is in.
   * @type {Rect | null}
   */
  textCell = null;
  /** @type {Line[]} */
  squeezable = [];
  wiresFollow = true;
  /** @type {Tool} */
  #tool;
  #board;

  /** @param {OpenBoard} board */
  constructor(board) {
    super();
    this.#board = board;
    this.#tool = board.scene.drawing?.strokes.length === 0 ? "wire" : "point";
    const [x, y] = board.scene.slots[0] ?? [0, 0];
    this.cursor = { x, y };
    board.onScene((_, { shift, block }) => {
      if (shift) this.cursor = { x: this.cursor.x + shift[0], y: this.cursor.y + shift[1] };
      // What was begun on one picture would mean something else on another.
      if (!shift || shift.some(Boolean)) this.drag = null;
      this.tapped = block && this.tapped && this.tool !== "place" ? spanOf(block)[0] : null;
      [this.selection, this.squeezable] = [this.tool === "select" ? block : null, []];
    });
  }

  /** Whether there is more to do than fill slots. */
  get canDraw() {
    return this.#board.isEditable && !this.#board.scene.stage?.isFillIn;
  }

  /** @returns {Tool} */
  get tool() {
    return this.canDraw ? this.#tool : "point";
  }

  /** What is in hand, and where its north-west cell would go. */
  get ghost() {
    if (this.tool !== "place" || !this.held) return null;
    const [{ drawing }, { x, y }] = [this.held, this.cursor];
    return { drawing, at: { x: x - ((drawing.width - 1) >> 1), y: y - ((drawing.height - 1) >> 1) } };
  }

  /** The signal under the cursor. */
  get signal() {
    const { drawing } = this.#board.scene;
    return drawing && (this.showsCursor || this.tapped) && !this.drag ? signalAt(drawing, this.pick) : null;
  }

  /** The spot that a command applies to: the cursor while it is on the board, or else the last tap. */
  get pick() {
    return this.showsCursor ? this.cursor : (this.tapped ?? this.cursor);
  }

  /** The cells that a command applies to: the selection, or else the picked cell. */
  get span() {
    return spanOf(this.selection ?? rectOf([this.pick, this.pick]));
  }

  /** @param {Partial<Pick<Editor, "showsCursor" | "tapped" | "selection" | "textCell" | "squeezable" | "wiresFollow" | "drag">>} state */
  set(state) {
    Object.assign(this, state);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Tool} tool */
  use(tool) {
    this.#tool = tool;
    this.set({ drag: null, selection: null, tapped: null });
  }

  /**
   * Takes in hand what an action gives.
   * @param {Action} action
   */
  async take(action) {
    const drawing = (await this.#board.act(action))?.held;
    if (!drawing) return;
    this.held = {
      name: action.type === "hold" ? action.name : action.type === "paste" ? "" : (this.held?.name ?? ""),
      drawing,
    };
    this.use("place");
  }

  /** @param {Spot} spot */
  moveTo(spot) {
    if (this.showsCursor && isSameCell(spot, this.cursor) && spot.side === this.cursor.side) return;
    this.cursor = spot;
    if (this.drag?.kind === "draw") this.#extend(this.drag.path, spot);
    this.set({ showsCursor: true });
  }

  /** Begins a gesture at the cursor, unless one is waiting for its second end. */
  press() {
    this.set({ drag: this.drag ?? this.#begin(this.cursor) });
  }

  /** Ends the gesture at the cursor. One that has gone nowhere is a tap. */
  async release() {
    const { drag, cursor } = this;
    const hasMoved = drag && (drag.kind === "draw" ? drag.path.length > 1 : !isSameCell(drag.from, cursor));
    // Two far ends are easier to tap than to drag between.
    if (drag?.kind === "connect" && !hasMoved) return;
    this.set({ drag: null, tapped: hasMoved ? null : cursor });
    if (drag?.kind === "select" || (drag?.kind === "move" && !hasMoved)) await this.#select(drag.from, cursor);
    else if (drag && (hasMoved || drag.kind === "erase")) await this.#board.edit(this.#gesture(drag, cursor));
    else await this.#tap(cursor);
  }

  /** Drops the gesture, or else the selection, or else leaves the part or the tool. */
  async cancel() {
    if (this.drag) this.set({ drag: null });
    else if (this.selection || this.squeezable.length > 0) this.set({ selection: null, tapped: null, squeezable: [] });
    else if (this.#board.scene.trail.length > 0) await this.#board.act({ type: "leave" });
    else this.use("point");
  }

  /**
   * @param {Spot} from
   * @returns {Drag | null}
   */
  #begin(from) {
    const [{ drawing }, { tool, selection }] = [this.#board.scene, this];
    if (!drawing || tool === "point" || tool === "place") return null;
    if (tool === "wire" || tool === "bus") return { kind: "draw", from, path: [from], isBus: tool === "bus" };
    if (tool !== "select") return { kind: tool === "erase" ? "erase" : "connect", from };
    const block = selection && contains(selection, from) ? selection : pieceAt(drawing, from);
    return block ? { kind: "move", from, block } : { kind: pinAt(drawing, from) ? "movePin" : "select", from };
  }

  /**
   * Leads a path on to a cell, a step at a time. A step back takes the last one up.
   * @param {Spot[]} path
   * @param {Spot} to
   */
  #extend(path, to) {
    const { drawing } = this.#board.scene;
    for (let last = path.at(-1); drawing && last && !isSameCell(last, to); last = path.at(-1)) {
      const [across, down, before] = [to.x - last.x, to.y - last.y, path.at(-2)];
      const way = Math.abs(across) > Math.abs(down) ? { x: Math.sign(across), y: 0 } : { x: 0, y: Math.sign(down) };
      const next = { x: last.x + way.x, y: last.y + way.y };
      if (before && isSameCell(before, next)) path.pop();
      // A hand that overshoots a pin, or slips beside it, still means the pin.
      else if (pinAt(drawing, last) && !isOnBoard(drawing, next)) return;
      else path.push(next);
    }
  }

  /**
   * @param {Drag} drag
   * @param {Spot} to
   * @returns {Gesture}
   */
  #gesture(drag, to) {
    const { from } = drag;
    switch (drag.kind) {
      case "draw":
        return { type: "draw", path: drag.path, isBus: drag.isBus };
      case "connect":
        return { type: "connect", from, to, isSeries: this.tool === "connectSeries" };
      case "movePin":
        return { type: "movePin", from, to };
      case "move": {
        const corner = { x: drag.block[0] + to.x - from.x, y: drag.block[1] + to.y - from.y };
        return { type: "move", span: spanOf(drag.block), to: corner, wiresFollow: this.wiresFollow };
      }
      default:
        return { type: "erase", span: [from, to] };
    }
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  async #select(from, to) {
    const update = await this.#board.act({ type: "select", span: [from, to] });
    this.set({ selection: update?.block ?? null });
  }

  /** @param {Spot} at */
  async #tap(at) {
    const [board, { ghost }] = [this.#board, this];
    const { drawing, slots, trail } = board.scene;
    if (!drawing || trail.length > 0) return;
    const [input, piece] = [pinAt(drawing, at)?.input ?? null, pieceAt(drawing, at) ?? rectOf([at, at])];
    if (input !== null) workInput(board, input);
    else if (ghost) await board.edit({ type: "place", at: ghost.at });
    else if (slots.some(([x, y]) => x === piece[0] && y === piece[1])) await this.#fillSlot(at);
  }

  /** @param {Spot} at */
  async #fillSlot(at) {
    const board = this.#board;
    const choices = (await board.act({ type: "fillings", at }))?.choices;
    const empty = { label: "Leave it empty", pick: () => board.edit({ type: "erase", span: [at, at] }) };
    if (choices) choose("Pick a piece", choices, (_, index) => board.edit({ type: "fill", at, index }), empty);
  }
}
