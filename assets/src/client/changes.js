/**
 * What the learner has changed since the server last caught up. One report is under way at a time,
 * and the next carries all that has happened since, so a slow refit never builds a queue.
 *
 * @typedef {import("../types.js").Edit} Edit
 * @typedef {import("../types.js").Edits} Edits
 */

const PATIENCE = 4000; // milliseconds before a report that got no answer stops holding up the next

export class Reports {
  /** @param {(report: {number: number, values: Record<string, any>}) => void} send */
  constructor(send) {
    this.send = send;
    /** Asks for a picture ahead of the report, and says whether it could. @type {() => boolean} */
    this.preview = () => false;
    this.number = 0;
    this.handled = 0; // the number of the last report that the server has taken in
    this.awaited = false;
    this.holding = false; // a handle or a slider is in the learner's hand
    this.sliding = false; // and it is a slider
    this.moved = false; // and it has changed something
    this.timer = 0;
    /** @type {Record<string, Edits>} */
    this.known = {};
    /** @type {Record<string, any>} */
    this.values = {};
    this.unsent = false;
    /** Places to draw ahead of the server, by id. @type {Map<number, Edit | undefined>} */
    this.points = new Map();
    /** @type {Map<string, number[]>} */
    this.spots = new Map();
    /** The points as they were before each change. @type {[string, Edits][]} */
    this.past = [];
  }

  get caughtUp() {
    return this.handled >= this.number && !this.unsent && !this.moved;
  }

  /** @param {string} control @returns {Edits} */
  edits(control) {
    return this.values[control] ?? this.known[control] ?? {};
  }

  /** @param {string} control @param {number} id @param {Edit | undefined} edit Undefined forgets the point. */
  edit(control, id, edit) {
    const edits = { ...this.edits(control) };
    if (!this.moved) this.past.push([control, this.edits(control)]);
    if (edit === undefined) delete edits[id];
    else edits[id] = edit;
    this.points.set(id, edit);
    this.set({ [control]: edits });
  }

  undoEdit() {
    const [control, edits] = this.past.pop() ?? [];
    this.points.clear();
    if (control) this.set({ [control]: edits });
  }

  /** @param {Record<string, any>} values */
  set(values) {
    const same = Object.entries(values).every(
      ([name, value]) => JSON.stringify(this.values[name]) === JSON.stringify(value),
    );
    if (same) return;
    for (const name of Object.keys(values)) delete this.values[name]; // they are taken in order
    Object.assign(this.values, values);
    this.unsent = true;
    this.moved = this.holding;
    const previewed = this.preview();
    if (!this.awaited && !(this.holding && previewed)) this.flush();
  }

  /** A gesture begins. It ends when the pointer is let go. @param {boolean} sliding @param {() => void} [then] */
  hold(sliding, then) {
    [this.holding, this.sliding] = [true, sliding];
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      const { moved } = this;
      this.holding = this.moved = false;
      if (moved) this.preview();
      if (!this.awaited) this.flush();
      then?.();
    };
    // A browser may send the last `input` just after the release, and that is then a change of its own.
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, release, { signal: listening.signal });
    }
  }

  flush() {
    clearTimeout(this.timer);
    this.awaited = this.unsent && !this.moved;
    if (this.unsent && (!this.moved || !this.preview())) this.resend();
  }

  resend() {
    clearTimeout(this.timer);
    [this.unsent, this.awaited] = [false, true];
    this.number = Math.max(this.number + 1, Date.now());
    this.send({ number: this.number, values: { ...this.values } });
    this.timer = setTimeout(() => this.flush(), PATIENCE);
  }

  /** @param {number} handled @param {Record<string, Edits>} edits */
  heard(handled, edits) {
    const ours = JSON.stringify(Object.keys(edits).map((control) => this.edits(control)));
    [this.known, this.handled] = [edits, handled];
    if (handled >= this.number) this.flush();
    if (this.caughtUp && ours !== JSON.stringify(Object.values(edits))) this.past = [];
  }

  /** The line's answer is all there will be, so it is the truth. @param {Record<string, Edits>} edits */
  adopt(edits) {
    clearTimeout(this.timer);
    [this.known, this.handled] = [edits, this.number];
    this.unsent = this.awaited = this.moved = false;
    this.settle();
  }

  /** Once the server has caught up, its picture is the truth. */
  settle() {
    if (!this.caughtUp) return;
    this.values = {};
    this.points.clear();
    this.spots.clear();
  }
}
