/**
 * The stage: readouts, panels, caption and bar. It holds no mathematics, and knows nothing of
 * Streamlit. All of a scene's frames are here, so moving the bar never reaches the server.
 *
 * @typedef {import("../types.js").Scene} Scene
 * @typedef {import("../types.js").Memory} Memory
 */
import { Actions } from "../controls/actions.js";
import { clamp, make, soon, write } from "../dom.js";
import { Listing } from "./listing.js";
import { Panel } from "./panel.js";
import { Controls } from "../controls/controls.js";
import { Readouts } from "./readouts.js";
import { Status } from "./status.js";
import { sideBySide } from "./pin.js";
import { Presenter } from "../controls/presenter.js";
import { Solid } from "./solid.js";
import { Theme } from "./theme.js";
import { Tools } from "../controls/tools.js";
import { Transport } from "../controls/play_bar.js";
import { at } from "../client/decode.js";

/** Each panel's height when they stack on a phone. A flat strip stays flat, and twins stay alike.
 * @param {{rows: string[], widths: number[], heights: number[]}} grid @param {string[]} keys */
function stackedHeights({ rows, widths, heights }, keys) {
  const cells = rows.map((row) => row.split(" "));
  const share = (/** @type {number[]} */ sizes, /** @type {(i: number) => boolean} */ own) =>
    sizes.reduce((sum, size, i) => sum + size * Number(own(i)), 0) /
    sizes.reduce((sum, size) => sum + size);
  const shapes = keys.map((key) => [
    share(widths, (j) => cells.some((row) => row[j] === key)),
    share(heights, (i) => cells[i].includes(key)),
  ]);
  const largest = Math.max(...shapes.map(([wide, high]) => wide * high));
  return shapes.map(([wide, high]) =>
    wide < 1 || high === 1 ? (wide * high === largest ? 290 : 230) : Math.round(60 + 240 * high),
  );
}

/** With no server there is no refit. A knob stays as a plain mark, and only the bar moves.
 * @param {import("../types.js").PanelSpec} panel */
export function fixed(panel) {
  const marker = { size: 12, color: "black", symbol: "circle-open", line: { width: 2.5 } };
  for (const handle of panel.layout.scene ? [] : panel.handles) {
    const [x, y] = handle.kind === "DragSpot" ? handle.at : [];
    if (x !== undefined) panel.traces.push({ mode: "markers", x: [x], y: [y], marker, meta: {} });
  }
  panel.handles = panel.handles.filter((handle) => handle.kind === "DragFrame");
}

export class Stage {
  /**
   * @param {HTMLElement} parent
   * @param {any} plotly
   * @param {import("../client/changes.js").Reports} reports
   * @param {() => void} onFrame Called after each frame is drawn.
   */
  constructor(parent, plotly, reports, onFrame) {
    this.plotly = plotly;
    this.reports = reports;
    this.onFrame = onFrame;
    /** @type {Scene} */
    this.scene = {
      wire: "",
      frames: 1,
      caption: "",
      panels: [],
      grid: null,
      bar: null,
      numbers: {},
      notes: [],
      listing: null,
    };
    this.digest = "";
    /** @type {Memory} */
    this.memory = { place: null, looks: {} };
    this.frame = 0;
    /** @type {Map<string, Panel | Solid>} */
    this.panels = new Map();
    /** The tile that is pointed at. @type {{panel: Panel, tile: number} | null} */
    this.peek = null;
    // During a gesture the axes are held still, so that Plotly has nothing to draw.
    this.held = this.wasHeld = false;
    this.readouts = new Readouts(this);
    this.controls = new Controls(this);
    this.status = new Status();
    this.listening = new AbortController();
    this.presenter = new Presenter(this);
    this.actions = new Actions(this);
    this.tools = new Tools(reports);
    this.transport = new Transport(this);
    this.listing = new Listing(this);
    this.drawListing = soon(() => this.listing.draw(), 100);
    this.grid = make("div", { class: "stage-panels" });
    this.caption = make("p", { class: "stage-caption", "data-caption": "" });
    this.notes = make("p", { class: "stage-notes" });
    this.root = make(
      "section",
      { class: "stage", "data-stage": "", tabindex: "-1", "aria-label": "The picture and its bar" },
      this.presenter.title,
      make("div", { class: "stage-top" }, this.readouts.element, this.tools.element),
      this.grid,
      this.transport.element,
      this.caption,
      this.controls.element,
      make("div", { class: "stage-foot" }, this.notes, this.actions.element),
      this.listing.element,
      this.status.element,
    );
    parent.append(this.root);
    this.theme = new Theme(this.root);
    for (const part of [this.transport, this.presenter])
      addEventListener("keydown", (event) => part.key(event), { signal: this.listening.signal });
  }

  /** @param {Scene} scene @param {string} digest @param {Memory} memory */
  show(scene, digest, memory) {
    if (memory !== this.memory) this.transport.pause();
    [this.scene, this.digest, this.memory, this.wasHeld] = [scene, digest, memory, this.held];
    if (!this.held) this.theme = new Theme(this.root);
    const { place } = memory;
    const kept = place && place.bar === scene.bar?.label;
    this.frame = clamp(kept ? place.frame : (scene.bar?.start ?? 0), 0, scene.frames - 1);
    this.root.classList.toggle("stage-blocked", !scene.panels.length);
    this.caption.setAttribute("role", scene.panels.length ? "paragraph" : "alert");
    write(this.notes, scene.notes.join(" "));
    this.readouts.show();
    this.actions.show();
    this.tools.show(scene, this.theme);
    this.transport.show();
    this.listing.draw();
    this.drawWords();
    this.showPanels();
    Object.assign(this.root.dataset, { frames: scene.frames, frame: this.frame, digest });
    this.onFrame();
  }

  showPanels() {
    const {
      scene,
      memory: { pin },
    } = this;
    const { panels: specs, grid } =
      pin && scene.panels.length ? { panels: sideBySide(pin, scene), grid: null } : scene;
    for (const [key, panel] of this.panels) {
      if (specs.some((spec) => spec.key === key && Boolean(spec.layout.scene) === panel.solid))
        continue;
      panel.remove();
      this.panels.delete(key);
    }
    const { rows, widths, heights } = grid ?? {
      rows: [specs.map((spec) => spec.key).join(" ")],
      widths: specs.map(() => 1),
      heights: [1],
    };
    const shares = (/** @type {number[]} */ sizes) =>
      sizes.map((size) => `minmax(0, ${size}fr)`).join(" ");
    this.grid.style.gridTemplateAreas = rows.map((row) => `"${row}"`).join(" ");
    this.grid.style.gridTemplateColumns = shares(widths);
    this.grid.style.gridTemplateRows = shares(heights);
    const stacked = stackedHeights(
      { rows, widths, heights },
      specs.map((spec) => spec.key),
    );
    specs.forEach((spec, i) => {
      const panel =
        this.panels.get(spec.key) ?? new (spec.layout.scene ? Solid : Panel)(this, spec);
      this.panels.set(spec.key, panel);
      if (this.grid.children[i] !== panel.element)
        this.grid.insertBefore(panel.element, this.grid.children[i] ?? null);
      panel.element.style.setProperty("--stacked-height", `${stacked[i]}px`);
      panel.show(spec);
    });
    for (const panel of this.panels.values()) panel.lay();
  }

  drawWords() {
    this.readouts.draw();
    write(this.caption, at(this.scene.caption, this.frame));
    this.transport.draw();
  }

  /** Show a frame, and remember it as the learner's choice. @param {number} frame */
  go(frame) {
    this.frame = clamp(frame, 0, this.scene.frames - 1);
    this.memory.place = { bar: this.scene.bar?.label ?? "", frame: this.frame };
    this.drawWords();
    for (const panel of this.panels.values()) panel.draw();
    this.root.dataset.frame = String(this.frame);
    if (this.listing.element.open) this.drawListing();
    this.onFrame();
  }

  /** The same, by hand, which stops any playing. @param {number} frame */
  scrub(frame) {
    this.transport.pause();
    this.go(frame);
  }

  /** Stop drawing handles ahead of the server, if it has caught up. */
  settle() {
    this.reports.settle();
    this.tools.show(this.scene, this.theme);
    for (const panel of this.panels.values()) panel.paint();
  }

  /** A zoom or a camera has changed. A pinned picture shares it. @param {Panel | Solid | null} [done] */
  looked(done) {
    for (const panel of this.panels.values())
      if (panel !== done && (this.memory.pin || !done)) panel.lay();
    this.onFrame();
  }

  remove() {
    this.transport.pause();
    this.listening.abort();
    for (const panel of this.panels.values()) panel.remove();
    this.controls.show([]);
    this.root.remove();
  }
}
