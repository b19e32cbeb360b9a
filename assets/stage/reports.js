/**
 * Tell the server what was dragged. One report is under way at a time, and the next carries all
 * that has happened since, so a slow refit never builds a queue.
 *
 * @typedef {import("./types.js").Edit} Edit
 * @typedef {import("./types.js").Edits} Edits
 */

const PATIENCE = 4000; // milliseconds before a report that got no answer stops holding up the next

export class Reports {
  /** @param {(report: {number: number, values: Record<string, any>}) => void} send */
  constructor(send) {
    this.send = send;
    this.number = 0;
    this.awaited = false;
    this.holding = false; // a handle is in the learner's hand
    this.timer = 0;
    /** @type {Record<string, Edits>} */
    this.known = {};
    /** Every value since the server last caught up. @type {Record<string, any>} */
    this.values = {};
    this.unsent = false;
    /** Places to draw ahead of the server, by id. @type {Map<number, Edit | undefined>} */
    this.points = new Map();
    /** @type {Map<string, number[]>} */
    this.spots = new Map();
  }

  /** @param {string} control @returns {Edits} */
  edits(control) {
    return this.values[control] ?? this.known[control] ?? {};
  }

  /** @param {string} control @param {number} id @param {Edit | undefined} edit Undefined forgets the point. */
  edit(control, id, edit) {
    const edits = { ...this.edits(control) };
    if (edit === undefined) delete edits[id];
    else edits[id] = edit;
    this.points.set(id, edit);
    this.set({ [control]: edits });
  }

  /** @param {Record<string, any>} values */
  set(values) {
    if (
      Object.entries(values).every(
        ([name, value]) => JSON.stringify(this.values[name]) === JSON.stringify(value),
      )
    )
      return;
    Object.assign(this.values, values);
    this.unsent = true;
    if (!this.awaited) this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    this.awaited = this.unsent;
    if (!this.unsent) return;
    this.unsent = false;
    this.number = Math.max(this.number + 1, Date.now());
    this.send({ number: this.number, values: { ...this.values } });
    this.timer = setTimeout(() => this.flush(), PATIENCE);
  }

  /** @param {number} handled @param {Record<string, Edits>} edits */
  heard(handled, edits) {
    this.known = edits;
    if (handled >= this.number) this.flush();
  }

  /** Once the server has caught up, its picture is the truth. */
  settle() {
    if (this.awaited || this.holding) return;
    this.values = {};
    this.points.clear();
    this.spots.clear();
  }
}
