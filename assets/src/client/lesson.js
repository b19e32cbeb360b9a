/**
 * What a learner can do on a lesson's page, beside changing a control: open a link, try an
 * experiment, undo and reset. It owns the link and the undo stack, and has no DOM.
 *
 * @typedef {import("../types.js").Work} Work
 * @typedef {import("../types.js").ViewState} ViewState
 * @typedef {{number: number, answer?: number, after?: boolean, frame?: number | null,
 *   key?: {right: number, because: string}}} Experiment The one under way.
 * @typedef {object} State
 * @property {string} view
 * @property {Record<string, ViewState>} views The frame, zoom and pin of each.
 * @property {import("./history.js").History} history
 * @property {Experiment | null} experiment
 * @property {string[] | null} only The controls that a teacher's link shows.
 * @property {string} given That link, which Reset goes back to.
 */
import { readZooms, writeZooms } from "../render/zooms.js";
import { emptyHistory, MY_SETTINGS, redo, setAside, undo, undoLabel } from "./history.js";

export class Lesson {
  /** @param {Pick<import("./client.js").Client, "session" | "changes" | "load">} client
   * @param {string} slug @param {string} upload The token of the visitor's table. */
  constructor(client, slug, upload) {
    this.client = client;
    client.session.base = { lesson: slug, link: "", upload };
    /** @type {State} */
    this.state = {
      view: "",
      views: {},
      history: emptyHistory(),
      experiment: null,
      only: null,
      given: "",
    };
    /** What was wrong with the link that was opened. @type {string[]} */
    this.notices = [];
    /** The bar runs to the next scene's frame, and does not jump there. */
    this.glide = false;
    /** The work that was last asked for. @type {Work} */
    this.asked = this.work;
    /** The work that the last opened address took the place of. */
    this.replacing = this.asked;
    client.changes.beforeChange = (values) => this.beforeChange(values);
  }

  get viewState() {
    return (this.state.views[this.state.view] ??= { place: null, zooms: {} });
  }

  /** All that it takes to come back to the present picture. @returns {Work} */
  get work() {
    const { session, changes } = this.client;
    const { viewState } = this;
    return {
      link: session.base.link,
      action: session.action,
      changes: { ...changes.values },
      view: this.state.view,
      viewState: { ...viewState, zooms: structuredClone(viewState.zooms) },
    };
  }

  /** Ask for a link, or for what an action makes of the present one.
   * @param {Partial<Work>} work */
  load({ link, action, changes = {}, view, viewState }) {
    const { base } = this.client.session;
    if (view && viewState) this.state.views[view] = viewState;
    this.notices = [];
    this.asked = { ...this.work, link: link ?? base.link, action, changes };
    this.client.load({ ...base, link: this.asked.link }, changes, action);
  }

  /** Take on an address's settings. @param {string} query @param {Work} [mine] The learner's own. */
  open(query, mine = this.work) {
    [this.state.experiment, this.replacing] = [null, mine];
    this.load({ link: mine.link, action: { open: query } });
  }

  /** @param {string} upload The token of a table that has come, or nothing if it has gone. */
  setUpload(upload) {
    const { session } = this.client;
    if (upload === session.base.upload) return;
    session.base = { ...session.base, upload };
    this.load({ ...this.work, viewState: undefined });
  }

  /** @param {string} view */
  switchView(view) {
    const work = this.state.experiment ? undo(this.state.history, null) : undefined;
    this.state.experiment = null;
    if (work) this.load({ ...work, changes: { ...work.changes, view } });
    else this.client.changes.set({ view });
  }

  /** @param {Record<string, any>} values */
  beforeChange(values) {
    const { history } = this.state;
    const controls = this.client.session.confirmed?.controls ?? [];
    for (const control of controls.filter(({ name }) => name in values)) {
      const label = undoLabel(control, values[control.name], this.work);
      if (label) setAside(history, label, this.work);
      this.glide = Boolean(control.onward);
      history.undone = null;
    }
    [this.notices, this.state.experiment] = [[], null];
  }

  /** An experiment's own settings are not worth a Redo, but anything else is. */
  undo() {
    this.goTo(undo(this.state.history, this.state.experiment ? null : this.work));
  }

  redo() {
    this.goTo(redo(this.state.history, this.work));
  }

  /** @param {Work | null | undefined} work */
  goTo(work) {
    if (!work) return;
    [this.state.experiment, this.glide] = [null, false];
    this.load(work);
  }

  /** Go back to the defaults, or to the teacher's link. */
  reset() {
    const { state } = this;
    if (!state.experiment) setAside(state.history, "Undo the reset", this.work);
    const texts = new URLSearchParams(state.given);
    if ((texts.get("view") ?? state.view) !== state.view)
      for (const name of ["at", "look"]) texts.delete(name);
    const at = texts.get("at") ?? "";
    const place = /^\d+$/.test(at) ? { frame: Number(at) } : null;
    const viewState = { place, zooms: readZooms(texts.get("look") ?? "") };
    texts.set("view", state.view);
    state.views = {};
    this.goTo({ link: String(texts), changes: {}, view: state.view, viewState });
  }

  showEveryControl() {
    [this.state.only, this.state.given] = [null, ""];
  }

  /** Set the learner's work aside, and show an experiment's first picture. @param {number} number */
  beginExperiment(number) {
    if (!this.state.experiment) setAside(this.state.history, MY_SETTINGS, this.work);
    this.state.experiment = { number };
    this.state.views = {};
    this.showSide(false, false);
  }

  /** @param {number} [choice] None, if the answer is only revealed. */
  answer(choice) {
    if (this.state.experiment) this.state.experiment.answer = choice;
    this.showSide(true);
  }

  /** Show the picture before the answer, or the one after it. @param {boolean} after */
  showSide(after, glide = true) {
    const { experiment } = this.state;
    if (!experiment) return;
    [experiment.after, this.glide] = [after, glide];
    this.load({ action: { experiment: experiment.number, side: after ? "after" : "before" } });
  }

  /** Take in a reply, before it is drawn. Give the frame to glide to, if there is one.
   * @param {import("../types.js").Reply} reply */
  receive({ view, outcome, scene }) {
    const { state } = this;
    const opened = outcome && this.asked.action?.open;
    const before = typeof opened === "string" ? this.replacing : { ...this.asked, changes: {} };
    if (outcome && (outcome.replaced || Object.keys(before.changes).length))
      setAside(state.history, MY_SETTINGS, { ...before, action: undefined });
    state.view = view;
    if (typeof opened === "string" && outcome) this.receiveOpened(opened, outcome);
    if (outcome) this.notices = outcome.notices;
    const frame = outcome?.frame ?? null;
    if (outcome?.experiment && state.experiment)
      Object.assign(state.experiment, { frame }, outcome.key && { key: outcome.key });
    if (this.glide && scene && !this.client.session.busy) {
      this.glide = false;
      return frame ?? scene.bar?.start ?? null;
    }
    const adds = new URLSearchParams(opened || "").has("add"); // such a link leaves the bar alone
    if (outcome && this.asked.action && !adds)
      this.viewState.place = frame === null ? null : { frame };
    if (outcome?.look) this.viewState.zooms = readZooms(outcome.look);
    return null;
  }

  /** @param {string} query @param {import("../types.js").Outcome} outcome */
  receiveOpened(query, { only, experiment }) {
    const { state } = this;
    if (String(only) !== String(state.only)) [state.only, state.given] = [only, only ? query : ""];
    if (!experiment) return;
    const viewState = { place: null, zooms: {} };
    setAside(state.history, MY_SETTINGS, { link: query, changes: {}, view: state.view, viewState });
    state.experiment = { number: experiment };
  }

  /** Write the query of an address. A question that is still open brings its own frame.
   * @param {number | null} frame The one on show, unless the scene opens on it. */
  query(frame) {
    const { only, experiment } = this.state;
    const asking = experiment && !experiment.key;
    const look = writeZooms(this.viewState.zooms);
    const parts = [
      this.client.session.confirmed?.query,
      only && `only=${only}`,
      asking ? `ask=${experiment.number}` : frame !== null && `at=${frame}`,
      look && `look=${look}`,
    ];
    return parts.filter(Boolean).join("&");
  }
}
