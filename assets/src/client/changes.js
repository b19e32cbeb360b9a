/**
 * What the learner has changed since the last reply, and the gesture that is under way.
 *
 * @typedef {import("../types.js").Edit} Edit
 * @typedef {import("../types.js").Edits} Edits
 */

export class Changes {
  constructor() {
    /** By control, in the order in which they were made. @type {Record<string, any>} */
    this.values = {};
    /** The edited points of the last reply, by control. @type {Record<string, Edits>} */
    this.confirmed = {};
    /** Points to draw ahead of the reply, by id. @type {Map<number, Edit | undefined>} */
    this.points = new Map();
    /** The same for knobs. @type {Map<string, number[]>} */
    this.spots = new Map();
    /** The points as they were before each gesture. @type {[string, Edits][]} */
    this.past = [];
    this.holding = false; // a handle or a slider is in the learner's hand
    this.sliding = false; // and it is a slider
    this.moved = false; // and it has changed something
    /** Called before values are taken in. @type {(values: Record<string, any>) => void} */
    this.beforeChange = () => {};
    /** Called after that, and when a gesture that changed something ends. */
    this.onChange = () => {};
  }

  /** @param {Record<string, any>} values */
  set(values) {
    const same = Object.entries(values).every(
      ([name, value]) => JSON.stringify(this.values[name]) === JSON.stringify(value),
    );
    if (same) return;
    this.beforeChange(values);
    for (const name of Object.keys(values)) delete this.values[name]; // the newest goes last
    Object.assign(this.values, values);
    this.moved = this.holding;
    this.onChange();
  }

  /** @param {string} control @returns {Edits} */
  edits(control) {
    return this.values[control] ?? this.confirmed[control] ?? {};
  }

  /** Move, add or remove one point.
   * @param {string} control @param {number} id @param {Edit | undefined} edit Undefined forgets the point. */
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

  /** Begin a gesture. It ends when the pointer is let go. @param {boolean} sliding @param {() => void} [then] */
  hold(sliding, then) {
    [this.holding, this.sliding] = [true, sliding];
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      const { moved } = this;
      this.holding = this.moved = false;
      if (moved) this.onChange();
      then?.();
    };
    // A browser may send the last `input` just after the release, and that is then a change of its own.
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, release, { signal: listening.signal });
    }
  }

  /** Start again from these values. @param {Record<string, any>} values */
  reset(values) {
    this.values = { ...values };
    this.points.clear();
    this.spots.clear();
  }

  /** Forget the changes, since a reply with these controls holds them all.
   * @param {import("../types.js").Control[]} controls */
  confirm(controls) {
    const points = controls.filter(({ kind }) => kind === "Points");
    if (
      points.some(({ name, value }) => JSON.stringify(this.edits(name)) !== JSON.stringify(value))
    )
      this.past = []; // something else has replaced the points
    this.confirmed = Object.fromEntries(points.map(({ name, value }) => [name, value]));
    this.reset({});
  }
}
