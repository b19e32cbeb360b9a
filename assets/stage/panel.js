/**
 * One pair of axes. Plotly draws the axes, the constant traces at the back, and all of a 3-D
 * picture. The traces from the first that moves onwards are painted on a canvas above.
 *
 * @typedef {import("./types.js").Spec} Spec
 * @typedef {import("./types.js").PanelSpec} PanelSpec
 */
import { Axes } from "./axes.js";
import { button, make } from "./dom.js";
import { Handles } from "./handles.js";
import { cleanPen, paint, swatch } from "./paint.js";
import { CONFIG, dressed, fullLayout } from "./plotly.js";
import { at, moves } from "./wire.js";

/** Plotly is slow with many markers, and gives a label no halo. @param {Spec} trace */
const betterPainted = (trace) => trace.mode === "text" || (trace.mode === "markers" && trace.x.length > 40);

export class Panel {
  /** @param {import("./stage.js").Stage} stage @param {PanelSpec} spec */
  constructor(stage, spec) {
    this.stage = stage;
    this.spec = spec;
    /** @type {any} */
    this.plot = make("div");
    this.canvas = make("canvas");
    this.picture = make("div", { class: "stage-picture", role: "img" }, this.plot, this.canvas);
    this.heading = make("figcaption");
    this.unzoom = button("Reset the view", () => this.forgetLook(), "Reset the view");
    this.element = make("figure", { "data-panel": spec.key }, this.heading, this.picture, this.unzoom);
    /** @type {Axes | null} */
    this.axes = null;
    /** @type {Spec[]} */
    this.painted = [];
    this.size = [0, 0];
    this.drawn = ""; // what Plotly was last asked to draw
    this.drawing = Promise.resolve();
    this.turning = false;
    this.handles = new Handles(this);
    this.sizeWatch = new ResizeObserver(() => this.lay());
    this.sizeWatch.observe(this.picture);
  }

  get solid() {
    return Boolean(this.spec.layout.scene);
  }

  /** The learner's zoom or camera. A zoom lapses when the axes come to mean something else. */
  get look() {
    const { xaxis, yaxis } = this.spec.layout;
    const axes = this.solid ? "3-D" : JSON.stringify([xaxis.title, xaxis.type, yaxis.title, yaxis.type]);
    const { looks } = this.stage.memory;
    return looks[this.spec.key]?.axes === axes ? looks[this.spec.key] : (looks[this.spec.key] = { axes });
  }

  forgetLook() {
    delete this.stage.memory.looks[this.spec.key];
    this.lay();
  }

  /** @param {PanelSpec} spec */
  show(spec) {
    this.spec = spec;
    this.element.style.gridArea = spec.key;
    this.picture.setAttribute("aria-label", spec.alt);
    this.element.classList.toggle("stage-slides", spec.handles.some((h) => h.kind === "DragFrame" && !h.knob));
    const keys = spec.traces.filter((trace) => trace.name);
    this.heading.replaceChildren(
      make("b", {}, spec.title),
      ...keys.map((trace) => make("span", {}, swatch(at(trace, 0), this.stage.theme), make("span", {}, trace.name))),
    );
  }

  /** Have Plotly draw its part, unless it has already, and then paint the rest. */
  lay() {
    const { plotly, theme, frame } = this.stage;
    const [width, height] = (this.size = [this.picture.clientWidth, this.picture.clientHeight]);
    if (width < 10 || height < 10) return;
    const { traces } = this.spec;
    const first = this.solid ? -1 : traces.findIndex((trace) => moves(trace) || trace.customdata || betterPainted(trace));
    const back = first < 0 ? traces : traces.slice(0, first);
    this.painted = traces.slice(back.length);

    const layout = fullLayout(this.spec.layout, theme, width, height);
    const { ranges, camera } = this.look;
    if (ranges) [layout.xaxis.range, layout.yaxis.range] = ranges.map((range) => [...range]);
    if (camera) layout.scene.camera = structuredClone(camera);
    this.unzoom.hidden = !ranges && !camera;

    const wanted = JSON.stringify([layout, this.solid ? [this.stage.digest, frame] : back], fingerprint);
    if (wanted !== this.drawn) {
      const isNew = !this.drawn;
      this.drawn = wanted;
      const data = back.map((trace) => dressed(at(trace, frame), theme));
      this.drawing = plotly.react(this.plot, data, layout, CONFIG).then(() => this.measure());
      if (isNew) this.plot.on("plotly_relayout", (/** @type {Spec} */ change) => this.looked(change));
    }
    this.measure();
  }

  measure() {
    const drawn = this.plot._fullLayout;
    this.axes = !this.solid && drawn?.xaxis?._length ? new Axes(drawn) : null;
    this.paint();
  }

  /** @param {Spec} change */
  looked(change) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    if (change["scene.camera"]) this.look.camera = change["scene.camera"];
    else if (Object.keys(change).some((key) => key.includes("range"))) this.look.ranges = [[...xaxis.range], [...yaxis.range]];
    else return;
    this.unzoom.hidden = false;
    this.drawn = "zoomed";
    this.measure();
  }

  /** Show the stage's present frame. */
  draw() {
    if (!this.spec.traces.some(moves)) return;
    if (!this.solid) return this.paint();
    if (this.turning) return;
    this.turning = true; // 3-D is slow, so frames that come too fast are passed over
    requestAnimationFrame(() => {
      this.turning = false;
      if (this.element.isConnected) this.lay();
    });
  }

  paint() {
    const pen = cleanPen(this.canvas, this.size[0], this.size[1]);
    const { axes, stage } = this;
    if (!axes) return;
    for (const trace of this.painted) {
      // Markers and labels on the edge may stand a little outside it.
      const spare = trace.mode === "text" ? 14 : trace.mode === "markers" ? 6 : 0.5;
      pen.save();
      pen.beginPath();
      pen.rect(axes.left - spare, axes.top - spare, axes.width + 2 * spare, axes.height + 2 * spare);
      pen.clip();
      paint(pen, this.handles.edited(at(trace, stage.frame)), axes, stage.theme);
      pen.restore();
    }
    for (const trace of this.handles.marks()) paint(pen, trace, axes, stage.theme);
  }

  remove() {
    this.sizeWatch.disconnect();
    this.drawing.then(() => setTimeout(() => this.stage.plotly.purge(this.plot))); // not in mid-drawing
    this.element.remove();
  }
}

/** For JSON.stringify: a short stand-in for a typed array. @param {string} _ @param {any} value */
function fingerprint(_, value) {
  if (!ArrayBuffer.isView(value)) return value;
  let hash = value.byteLength;
  for (const byte of new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) hash = (Math.imul(hash, 31) + byte) | 0;
  return hash;
}
