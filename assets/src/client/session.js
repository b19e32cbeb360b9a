/**
 * Pictures that follow the finger. One request is in flight, the next carries all that has
 * happened since, and a late answer never replaces a newer one.
 *
 * @typedef {import("../types.js").Answer} Answer
 * @typedef {import("../types.js").Scene} Scene
 */
import { Line } from "../transports/server.js";
import { readScene } from "./decode.js";

// In milliseconds.
const BRISK = 30; // where whole scenes take longer than this, drafts are asked for
const RESTING = 220; // a finger that has been still for this long gets the whole scene
const OVERDUE = 500; // a request this old is overtaken by the next, and the learner is told
const HOPELESS = 1500; // after an answer this slow, the rest of the gesture waits for the release

/** A draft holds one frame, and stands in for the whole scene's. If only that frame was worked out,
 * the panels that run along the bar stay as they were.
 * @param {Scene} whole @param {Scene} draft @param {boolean} partial @returns {Scene} */
function withDraft(whole, draft, partial) {
  const keys = (/** @type {Scene} */ { panels }) => panels.map(({ key }) => key);
  if (!keys(whole).length || !keys(whole).every((key) => keys(draft).includes(key))) return draft;
  const panels = whole.panels.map((old) =>
    partial && old.handles.some(({ kind }) => kind === "DragFrame")
      ? { ...old, stale: true }
      : (draft.panels.find(({ key }) => key === old.key) ?? old),
  );
  return { ...whole, caption: draft.caption, numbers: draft.numbers, panels };
}

export class Live {
  /**
   * @param {import("../render/stage.js").Stage} stage
   * @param {(answer: Answer, scene: Scene) => void} show
   * @param {() => void} [onReturn] Called when the server is back after being away.
   */
  constructor(stage, show, onReturn) {
    this.stage = stage;
    this.show = show;
    /** What the reports' values are changes to. Null while no link can say it.
     * @type {{lesson: string, query: string, upload?: string, goal?: string} | null} */
    this.base = null;
    this.waits = false; // this view trains, so it is drawn on release
    this.number = 0; // of the last request
    this.floor = 0; // answers up to this number are out of date
    this.sent = 0; // when
    this.wanted = false;
    this.resting = false;
    this.cost = 0; // how long the last whole scene took
    this.timers = { rest: 0, overdue: 0, frame: 0 };
    /** @type {(error: string) => void} */
    this.onError = (error) => stage.status.say(error);
    const { signal } = stage.listening;
    this.line = new Line(
      signal,
      (answer) => this.heard(answer),
      (away) => {
        stage.status.setAway(away);
        if (!away) onReturn?.();
      },
    );
    signal.addEventListener("abort", () => this.cancel());
  }

  /** Something has changed, or a gesture has ended. */
  ask() {
    this.wanted = true;
    this.resting = false;
    clearTimeout(this.timers.rest);
    if (this.stage.reports.holding) this.timers.rest = setTimeout(() => this.rest(), RESTING);
    this.send();
  }

  rest() {
    this.resting = this.wanted = true;
    this.send();
  }

  send() {
    const { reports, frame } = this.stage;
    const moving = reports.holding;
    if (!this.wanted || !this.base || (moving && (this.waits || this.cost > HOPELESS))) return;
    if (this.line.open && (moving || performance.now() - this.sent < OVERDUE)) return;
    const draft = moving && !this.resting && this.cost > BRISK ? frame : null;
    this.wanted = false;
    this.sent = performance.now();
    const request = { ...this.base, number: ++this.number, values: reports.values, moving, draft };
    this.line.ask(request);
    clearTimeout(this.timers.overdue);
    this.timers.overdue = setTimeout(() => {
      this.stage.status.working(null);
      this.send();
    }, OVERDUE + 10);
  }

  /** @param {Answer} answer */
  heard(answer) {
    const { stage } = this;
    if (answer.progress !== undefined) {
      if (this.number > this.floor && performance.now() - this.sent > OVERDUE)
        stage.status.working(answer);
      return;
    }
    if (answer.number <= this.floor) return this.send();
    this.floor = answer.number;
    if (answer.number === this.number) {
      clearTimeout(this.timers.overdue);
      stage.status.say("");
      if (!answer.draft) this.cost = performance.now() - this.sent;
    }
    const resting = this.resting && !this.wanted;
    this.send(); // the server can work on the next while this one is drawn
    if (answer.error) return this.onError(answer.error);
    cancelAnimationFrame(this.timers.frame);
    this.timers.frame = requestAnimationFrame(() => {
      const { holding, sliding } = stage.reports;
      answer.last = answer.number === this.number && !this.wanted && !holding;
      stage.held = holding && !(resting && sliding);
      const scene = readScene(answer.wire);
      this.show(answer, answer.draft ? withDraft(stage.scene, scene, answer.partial) : scene);
    });
  }

  /** What is under way no longer matters. */
  cancel() {
    this.floor = this.number;
    this.wanted = this.stage.held = false;
    this.line.open = null;
    this.cost = Math.min(this.cost, HOPELESS);
    clearTimeout(this.timers.rest);
    clearTimeout(this.timers.overdue);
    cancelAnimationFrame(this.timers.frame);
    this.stage.status.say("");
  }
}
