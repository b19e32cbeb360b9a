/**
 * The shapes of what ui/classroom/ sends.
 *
 * @typedef {object} Showing What the whole class sees.
 * @property {string} title
 * @property {number} count
 * @property {number} number
 * @property {number} turn It grows whenever the picture must be put up afresh.
 * @property {import("../tours/types.js").Step & {task: {solvable: boolean} | null}} step It has its key only after Reveal.
 * @property {(import("../tours/types.js").StepPicture & {scene: string}) | null} [picture] `scene` names its scene.
 * @property {string} [problem]
 * @property {boolean} free
 * @property {boolean} solved
 * @property {number | null} frame
 * @property {string | null} look
 * @property {string | null} upload
 * @property {"open" | "tally" | "revealed" | null} phase
 * @property {number | null} round
 * @property {any[][] | null} tallies
 *
 * @typedef {{question: string, answers: string[], right: string, place: string, phase: string,
 *   rounds: Record<string, any>[]}} Poll
 * @typedef {{place: object, polls: Record<string, Poll>, reached: Record<string, string[]>}} Kept
 * @typedef {{format: 1, secret: string, lecture?: string, title?: string, begun?: number, kept?: Kept,
 *   notes?: {title: string, note: string}[]}} Class What the teacher's browser holds.
 *
 * @typedef {Record<string, any>} StepData A step as its file has it: see docs/tours.md.
 * @typedef {{format: 1, title: string, step: StepData[], table?: {name: string, csv: string}}} Lecture
 */
export {};
