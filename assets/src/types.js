/**
 * The shapes of what the server sends. ui/scene.py says what each part means.
 *
 * @typedef {Record<string, any>} Spec A Plotly trace, axis or layout.
 * @typedef {[x: number, y: number, kind: number] | null} Edit A point's new place, or its removal.
 * @typedef {Record<string, Edit>} Edits
 *
 * @typedef {{kind: "DragPoints", control: string, classes: [string, Spec][], origin?: number[],
 *   unit?: number[]}} DragPoints
 * @typedef {{kind: "DragSpot", at: [number, number], x: string | null, y: string | null,
 *   click: boolean, origin: [number, number], unit?: number[], also: Record<string, string>}} DragSpot
 * @typedef {{kind: "DragFrame", x: number[], y: number[] | null, knob: boolean}} DragFrame
 * @typedef {DragPoints | DragSpot | DragFrame} Handle
 *
 * @typedef {{key: string, title: string, alt: string, layout: Spec, traces: Spec[],
 *   handles: Handle[], stale?: boolean, look?: string}} PanelSpec `look` names a panel whose zoom it shares.
 * @typedef {{label: string, texts: string[], exact: string[], start: number,
 *   marks: Record<string, number>}} Bar
 * @typedef {{title: string, columns: Record<string, [any, number]>, order: string | null}} Listing
 *
 * @typedef {object} Scene
 * @property {string} wire The JSON that it was read from.
 * @property {number} frames
 * @property {any} caption
 * @property {PanelSpec[]} panels
 * @property {{rows: string[], widths: number[], heights: number[]} | null} grid
 * @property {Bar | null} bar
 * @property {Record<string, {label: string, colour: string, help: string, text: any}>} numbers
 * @property {string[]} notes
 * @property {Listing | null} listing
 *
 * @typedef {{question: string, answers: string[], right: number | null, because: string}} Trial
 * @typedef {object} Teaching
 * @property {string} title
 * @property {[string, string]} words The HTML before and after the stage, in an offline copy.
 * @property {string[]} experiments Their titles.
 * @property {string} address What a shared link starts with, if that is not this page's address.
 * @property {boolean} private Whether the picture needs something that no link can hold.
 * @property {Trial | null} trial
 * @property {string} upload The token that names the visitor's table on the line.
 * @property {boolean} linked Whether the link says all that the picture needs.
 * @property {string[] | null} only The controls that a teacher's link shows.
 * @property {string} visit It changes when the server has forgotten the visitor.
 * @property {Kept} kept
 * @property {string | null} undone The id of the work that Redo brings back.
 *
 * @typedef {{given: string, earlier: {id: string, label: string, view: string, query: string,
 *   frame: number | null, look: string}[]}} Kept See `to_keep` in ui/state/visit.py.
 * @typedef {{kind: string, name: string, label: string, help: string, off: string, more: boolean,
 *   value: any, low?: number, high?: number, step?: number, stops?: number[], texts?: string[],
 *   options?: string[][]}} Control
 *
 * @typedef {object} Answer What the line brings: a scene, or an error, or word of progress.
 * @property {number} number The request's.
 * @property {boolean} last Nothing newer is on its way.
 * @property {string} wire
 * @property {string} digest
 * @property {string} view
 * @property {string} query
 * @property {Control[]} controls
 * @property {boolean} waits
 * @property {boolean} draft It holds only the frame that was on show.
 * @property {boolean} partial And only that frame was worked out.
 * @property {boolean[] | null} met Whether the goal that was sent holds, in each frame.
 * @property {string} [error]
 * @property {number} [progress]
 * @property {number} [ahead]
 *
 * @typedef {object} Delivery
 * @property {Teaching} [teaching] Only lessons have it.
 * @property {string} wire The scene, as JSON.
 * @property {string} digest
 * @property {string} lesson
 * @property {string} view
 * @property {string | null} query The settings, as they go in the address. Null leaves it alone.
 * @property {{token: string, frame: number | null, glide: boolean, afresh: boolean,
 *   scroll: boolean, present?: boolean, look: string, recall?: string}} seek
 * @property {number} handled The number of the last report that the server has taken in.
 * @property {Control[]} controls
 * @property {boolean} waits Whether the view trains, and so is drawn only when a gesture ends.
 *
 * @typedef {object} Memory What the learner did to one view that is not a setting.
 * @property {{bar: string, frame: number} | null} place Null until they move the bar.
 * @property {{scene: Scene, frame: number, key: string} | null} [pin] Picture A, and the panel to compare.
 * @property {Record<string, {axes: string, ranges?: number[][], camera?: import("./render/space.js").Camera}>} looks By panel.
 */
export {};
