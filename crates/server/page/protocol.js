// The shapes of the requests and answers in `crates/protocol`.

/**
 * A cell, which may lie outside the board, and the side of it that is meant. Sides count clockwise from north.
 * @typedef {{ x: number, y: number, side?: number | undefined }} Spot
 */
/** @typedef {[Spot, Spot]} Span Two opposite corners. */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {{ isRow: boolean, index: number }} Line */

/**
 * Wire from within a cell to one of its edges. `start` is in hundredths of a cell from the centre, and `depth` counts
 * the strokes between it and its driver.
 * @typedef {[x: number, y: number, side: number, signal: number, start: number, depth: number]} Stroke
 */
/** @typedef {{ x: number, y: number, mark: string, out: number, coil: number }} Relay */
/** @typedef {{ x: number, y: number, side: number, name: string, isBus: boolean, isOutput: boolean, isLinked: boolean }} Terminal */
/**
 * @typedef {object} Box
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {"part" | "split" | "slot"} kind
 * @property {string} name
 * @property {string | null} gate The gate that it is drawn as, such as `NAND`.
 * @property {Terminal[]} terminals
 */
/**
 * @typedef {object} Pin
 * @property {number} x
 * @property {number} y
 * @property {number} side The side of that cell which the pin is outside.
 * @property {string} name
 * @property {number | null} input Its index among the inputs.
 * @property {number} signal
 * @property {boolean} isLinked
 */
/**
 * A board as shapes. A signal is the index of a net or a bus.
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {Stroke[]} strokes
 * @property {[x: number, y: number, signal: number][]} dots
 * @property {[x: number, y: number][]} ones
 * @property {Relay[]} relays
 * @property {Box[]} boxes
 * @property {Pin[]} pins
 * @property {boolean[]} buses
 */

/**
 * @typedef {object} Stage
 * @property {string | null} title
 * @property {string} task
 * @property {string | null} lesson
 * @property {string[]} rules
 * @property {string[]} hints
 * @property {string | null} kind A word for the kind of puzzle.
 * @property {boolean} isFillIn Whether only its slots may change.
 * @property {boolean} isFree Whether any board will do.
 * @property {number | null} par
 * @property {number | null} bestKnown
 * @property {string} limit
 */
/** @typedef {{ row: number, value: string, groups: string }} MapCell */
/** @typedef {{ inputs: [string, string], headings: [string[], string[]], cells: MapCell[][] }} Grid Lines, then columns. */
/** @typedef {{ grid: Grid, groups: [letter: string, term: string][] }} KarnaughMap */

/**
 * A version of a board.
 * @typedef {object} Scene
 * @property {string} text
 * @property {string} version
 * @property {boolean} isUnsaved
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} isSnapshot
 * @property {boolean} isBroken Whether the picture cannot be read, so that any drawing is of an earlier version.
 * @property {Stage | null} stage
 * @property {[size: string, area: number] | null} size
 * @property {string[]} trail The parts that have been opened, outermost first.
 * @property {Drawing | null} drawing
 * @property {Record<number, string>} names
 * @property {[x: number, y: number][]} slots
 * @property {KarnaughMap | null} map What the text has in place of a board, if it answers a Karnaugh puzzle.
 * @property {boolean} hasParts
 * @property {boolean} isCpu
 */

/** @typedef {{ index: number, name: string, isBus: boolean, samples: string[] }} Wave */
/**
 * @typedef {object} Computer
 * @property {number} cycles
 * @property {number} pc
 * @property {string} instruction
 * @property {number} address
 * @property {boolean} isHalted
 * @property {number[]} memory
 */
/**
 * A running board at one tick.
 * @typedef {object} Tick
 * @property {string} levels For each signal `0`, `1`, `z` for undriven, or `x` for a short.
 * @property {string} closed For each relay `0` or `1`.
 * @property {Record<number, string>} values What each bus reads.
 * @property {{ name: string, value: number, isBus: boolean }[]} inputs
 * @property {{ name: string, value: string, level: string }[]} outputs
 * @property {boolean} hasClock
 * @property {number} step
 * @property {number} tick
 * @property {boolean} isBusy
 * @property {boolean} isPaused
 * @property {string} speed
 * @property {number | null} interval The milliseconds until it should advance.
 * @property {string | null} fault
 * @property {Wave[]} waves
 * @property {Computer | null} computer
 */
/** @typedef {{ type: "choice", label: string, values: { value: number, isOffered: boolean }[], isMasked: boolean }} ChoiceWidget */
/**
 * @typedef {ChoiceWidget
 *   | { type: "button", shape: "button" | "switch" | "sensor", label: string, input: number, pulses: boolean, isOn: boolean }
 *   | { type: "lamp", label: string, colour: string | null, isOn: boolean }
 *   | { type: "digit", label: string, segments: number }
 *   | { type: "number", label: string, value: number | null, hasCover: boolean }} Widget
 */
/** @typedef {{ mark: string, colour: string, at: [x: number, y: number] | null }} Sprite */
/** @typedef {{ width: number, ground: string[], sprites: Sprite[], caption: string }} World */
/** @typedef {{ rows: Widget[][], status: string | null, hasSecret: boolean, world: World | null }} Panel */
/** @typedef {{ panel: Panel | null, board: Tick | null }} Frame While a panel keeps a secret, it has no board. */
/** @typedef {{ name: string, about: string, isSmallest: boolean, drawing: Drawing }} Choice */

/**
 * What an action has changed.
 * @typedef {object} Update
 * @property {Scene | null} scene
 * @property {Frame | null} frame
 * @property {string | null} notice
 * @property {[x: number, y: number] | null} shift How far every cell has moved.
 * @property {Rect | null} block What was placed, moved or asked about.
 * @property {Drawing | null} held
 * @property {Choice[] | null} choices
 */

/**
 * @typedef {{ type: "draw", path: Spot[], isBus: boolean }
 *   | { type: "connect", from: Spot, to: Spot, isSeries: boolean }
 *   | { type: "disconnect" | "eraseNet" | "place", at: Spot }
 *   | { type: "erase", span: Span }
 *   | { type: "fill", at: Spot, index: number }
 *   | { type: "move", span: Span, to: Spot, wiresFollow: boolean }
 *   | { type: "turn", span: Span, isMirror: boolean, wiresFollow: boolean }
 *   | { type: "movePin", from: Spot, to: Spot }
 *   | { type: "replace", span: Span, name: string }
 *   | { type: "name", at: Spot, name: string }
 *   | { type: "insert" | "delete", line: Line }
 *   | { type: "resize", size: string }
 *   | { type: "turnBoard", isMirror: boolean }
 *   | { type: "trim" | "reroute" | "squeeze" }} Gesture
 */
/**
 * @typedef {{ type: "advance" | "clock" | "nextSpeed" | "tickOn" | "tickBack" | "settle" | "restart" }
 *   | { type: "uncover" | "toggleBoard" | "world" }
 *   | { type: "toggle", input: number }
 *   | { type: "set", input: number, typed: string }
 *   | { type: "pause", isPaused: boolean }
 *   | { type: "replay", counterexample: Counterexample }
 *   | { type: "tryRow", inputs: number[] }
 *   | { type: "trace", at: Spot }
 *   | { type: "untrace", index: number }
 *   | { type: "press", input: number, pulses: boolean }
 *   | { type: "choose", typed: string }
 *   | { type: "program", text: string | null }} Control
 */
/**
 * @typedef {{ type: "open" | "refresh" | "undo" | "redo" | "palette" | "paste" | "leave" }
 *   | { type: "edit", gesture: Gesture }
 *   | { type: "setText", text: string, base: string }
 *   | { type: "locate", line: number, column: number }
 *   | { type: "fillings" | "enter", at: Spot }
 *   | { type: "addGroup", rows: number[] }
 *   | { type: "removeGroup", index: number }
 *   | { type: "hold", name: string }
 *   | { type: "select" | "copy", span: Span }
 *   | { type: "turnHeld", isMirror: boolean }
 *   | { type: "run", control: Control }} Action
 */

/** @typedef {{ x: number, y: number, side: number | null }} Mark The first is the chief one. */
/**
 * @typedef {object} Diagnostic
 * @property {string} code
 * @property {boolean} isError
 * @property {string} message
 * @property {string[]} notes
 * @property {string | null} file The file that it is in, if that is not the board's.
 * @property {[line: number, column: number] | null} line
 * @property {Mark[]} marks
 */
/** @typedef {{ inputs: number[], wanted: string[], given: string | null, isRight: boolean | null }} Row */
/** @typedef {{ inputs: string[], outputs: string[], rows: Row[] }} Table */
/** @typedef {{ stepCount: number, deflated: number[] }} Counterexample Its steps are compressed, for the core to read. */
/**
 * @typedef {object} Verdict
 * @property {"pass" | "unproved" | "fail" | "error"} outcome
 * @property {boolean} isUnfilled Whether a slot, or the whole board, is still empty.
 * @property {number | null} relays
 * @property {string | null} coverage
 * @property {boolean} isSampled Whether it is a pass with no proof, which its stage allows.
 * @property {number | null} stars
 * @property {string | null} nextStar
 * @property {Diagnostic[]} diagnostics
 * @property {Counterexample | null} counterexample
 * @property {Table | null} table
 * @property {string | null} nextStage
 */

/**
 * @typedef {object} StageEntry
 * @property {string} name
 * @property {string} title
 * @property {Stage["kind"]} kind
 * @property {number | null} par
 * @property {number | null} bestKnown
 * @property {boolean} isCleared
 * @property {boolean} isBegun
 * @property {number | null} stars
 * @property {string | null} bestByHand
 * @property {string | null} bestByTool
 * @property {string | null} bestUnproved The cost of an unproved board that would be a new best with a proof.
 * @property {boolean} isGame
 */
/** @typedef {{ title: string, story: string, opensAt: number | null, stages: StageEntry[] }} Act */

/**
 * @typedef {object} Pack
 * @property {string} name
 * @property {string} title
 * @property {number | null} stars Those that have been earned, if they count in it.
 * @property {Act[]} groups
 * @property {{ title: string, goal: string, isEarned: boolean }[]} achievements
 * @property {{ name: string, title: string, story: string | null, isNew: boolean, aim: string } | null} next
 */
/** @typedef {{ path: string, stage: string | null, size: string | null }} BoardEntry */
/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string} path
 * @property {string | null} stage
 * @property {string | null} size
 * @property {number | null} area
 * @property {boolean} isSmallest
 * @property {boolean} isSampled Whether it was stored as a pass with no proof.
 * @property {boolean} isUnproved Whether it was stored with neither a proof nor a counterexample.
 * @property {string | null} flaw
 * @property {Drawing | null} drawing
 */
/** @typedef {{ board: string, files: Record<string, string> }} Bundle A board with every file that it needs. */
/** @typedef {{ path: string, text: string }} FileText */
/** @typedef {{ text: string, size: string, area: number, isUnproved: boolean }} Found */

/**
 * The fields and the answer of each type of request.
 * @typedef {object} Requests
 * @property {[{ path: string, action: Action }, Update]} board
 * @property {[FileText, Verdict]} grade
 * @property {[object, string | null]} progress
 * @property {[FileText & { isBuild: boolean, keepsParts: boolean, effort: number, seed: number }, Found]} search
 * @property {[FileText, Line[]]} squeezable
 * @property {[{ job: "grade" | "search" }, null]} stop
 * @property {[object, { packs: Pack[], boards: BoardEntry[], problems: string[] }]} catalog
 * @property {[{ stage: string, isSolved: boolean }, string]} start
 * @property {[object, FileText[]]} programs
 * @property {[object, Part[]]} parts
 * @property {[{ path: string, name: string | null }, string]} register
 * @property {[{ name: string, to: string }, string[]]} renamePart
 * @property {[{ name: string }, null]} removePart
 * @property {[{ text: string }, string[]]} importSave
 * @property {[object, { text: string, warnings: string[] }]} exportSave
 * @property {[{ path: string }, Bundle]} share
 * @property {[Bundle, string]} receive
 * @property {[{ files: Record<string, string> }, string | null]} merge
 */
/** @typedef {{ tab: string, request: { type: keyof Requests, job?: string } }} Envelope */
/** @typedef {{ ok: unknown } | { error: string }} Reply */

export {};
