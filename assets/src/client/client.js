/**
 * The picture of a step: a stage that shows some of its parts, and follows the finger over the line.
 *
 * @typedef {import("../tours/types.js").Picture} Picture
 * @typedef {import("../types.js").Scene} Scene
 */
import { editsIn } from "../controls/controls.js";
import { Live } from "./session.js";
import { readLooks, writeLooks } from "../render/looks.js";
import { Reports } from "./changes.js";
import { fixed, Stage } from "../render/stage.js";
import { readScene } from "./decode.js";
import { trimmed } from "./parts.js";

const FADE = 450; // milliseconds that a new layer takes to appear

export class Easel {
  /** @param {HTMLElement} parent @param {any} plotly @param {boolean} online */
  constructor(parent, plotly, online) {
    this.onFrame = () => {};
    /** A gesture has ended, and its picture is on show. */
    this.onSettled = () => {};
    this.stage = new Stage(parent, plotly, new Reports(() => this.placing?.released()), () =>
      this.onFrame(),
    );
    /** With the query and the controls as they stand now. @type {Picture | null} */
    this.picture = null;
    this.whole = this.stage.scene;
    this.locked = false;
    /** @type {import("../questions/placing.js").Placing | null} */
    this.placing = null;
    this.live = online ? new Live(this.stage, (answer, scene) => this.heard(answer, scene)) : null;
    this.stage.reports.preview = () => {
      const { reports } = this.stage;
      if (this.placing?.take(reports.values)) this.draw();
      else this.live?.ask();
      return true;
    };
  }

  /** @returns {import("../tours/types.js").Standing} */
  get standing() {
    const { frame, memory } = this.stage;
    return { query: this.picture?.query ?? "", frame, look: writeLooks(memory.looks) };
  }

  get met() {
    const met = this.picture?.met;
    return Boolean(met?.[met.length > 1 ? this.stage.frame : 0]) && !this.stage.transport.gliding;
  }

  /**
   * @param {Picture} picture @param {string} wire
   * @param {{goal?: string, upload?: string, locked?: boolean, glide?: boolean}} how
   */
  put(picture, wire, { goal, upload, locked = false, glide = true }) {
    const { stage, live } = this;
    const [before, was] = [stage.scene, this.picture];
    live?.cancel();
    if (live)
      [live.base, live.waits] = [
        { lesson: picture.lesson, query: picture.query, goal, upload },
        picture.waits,
      ];
    stage.reports.adopt(editsIn(picture.controls));
    stage.reports.past = [];
    [this.picture, this.locked, this.whole] = [picture, locked, readScene(wire)];
    const view = (/** @type {Picture | null} */ p) => `${p?.lesson} ${p?.query.split("&")[0]}`;
    const same = view(was) === view(picture);
    const bar = this.whole.bar?.label ?? "";
    const gliding =
      glide && same && before.bar?.label === bar && before.frames === this.whole.frames;
    const frame = gliding ? stage.frame : picture.frame;
    stage.transport.pause();
    stage.memory = { place: { bar, frame }, looks: readLooks(picture.look) };
    stage.transport.gliding = frame !== picture.frame; // so that no goal is met on the way
    this.draw(same && glide ? before : null);
    if (frame !== picture.frame) stage.transport.glide(picture.frame);
  }

  /** Take up settings that the learner had made. @param {import("../tours/types.js").Standing} standing */
  resume({ query, frame, look }) {
    const { stage, live, picture } = this;
    stage.memory.looks = readLooks(look);
    stage.scrub(frame);
    if (look) stage.looked();
    if (!live?.base || query === picture?.query) return;
    stage.memory.place = { bar: stage.scene.bar?.label ?? "", frame };
    live.base.query = query;
    live.ask();
  }

  /** @param {import("../types.js").Answer} answer @param {Scene} scene */
  heard({ last, query, digest, controls, met }, scene) {
    if (!this.picture || !this.live?.base) return;
    this.picture = { ...this.picture, digest, controls, met, ...(last && { query }) };
    this.whole = scene;
    if (last) {
      this.live.base.query = query;
      this.stage.reports.adopt(editsIn(controls));
    }
    this.draw();
    if (last) this.onSettled();
  }

  /** @param {Scene | null} [before] Layers that it lacked fade in. */
  draw(before = null) {
    const { stage, picture, locked, live } = this;
    if (!picture) return;
    const { parts } = picture;
    let scene = trimmed(this.whole, parts, locked, !picture.query.includes("data=upload"));
    if (!live) scene.panels.forEach(fixed);
    scene = this.placing?.over(scene) ?? scene;
    if (before) this.fadeIn(scene, before);
    stage.transport.off = !parts.stage.includes("bar");
    stage.transport.element.inert = stage.controls.element.inert = locked;
    stage.root.classList.toggle("stage-plain", !parts.stage.includes("tools") || locked || !live);
    stage.root.classList.toggle("stage-trimmed", !parts.everything);
    stage.root.classList.toggle(
      "stage-row",
      scene.panels.length > 1 && (scene.grid?.rows.length ?? 1) === 1,
    );
    stage.controls.show(picture.controls.filter((c) => live && parts.controls.includes(c.name)));
    stage.controls.place();
    stage.show(scene, picture.digest, stage.memory);
  }

  /** @param {Scene} scene @param {Scene} before */
  fadeIn(scene, before) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const layer = (/** @type {any} */ trace) => trace.legendgroup || trace.name;
    const start = performance.now();
    const share = () => Math.min((performance.now() - start) / FADE, 1);
    for (const panel of scene.panels.filter(({ layout }) => !layout.scene)) {
      const old = before.panels.find(({ key }) => key === panel.key)?.traces.map(layer);
      panel.traces = panel.traces.map((trace) => {
        const { opacity = 1 } = trace;
        const fresh = old && layer(trace) && !old.includes(layer(trace));
        return fresh && typeof opacity === "number" && trace.type === "scatter"
          ? { ...trace, opacity: () => opacity * Math.max(share(), 0.01), solidly: opacity }
          : trace;
      });
    }
    const tick = () => {
      const more = share() < 1;
      for (const panel of this.stage.panels.values()) if (!panel.solid) panel.paint();
      if (more) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }
}
