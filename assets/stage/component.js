/**
 * The stage as a Streamlit component. This module outlives each page, and so does its memory.
 *
 * @typedef {import("./types.js").Delivery} Delivery
 * @typedef {{data: Delivery, parentElement: HTMLElement,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 */
import { button, make, soon } from "./dom.js";
import { copyCode, writeAddress, writeLiveNumbers } from "./page.js";
import { loadPlotly } from "./plotly.js";
import { Reports } from "./reports.js";
import { Room } from "./room.js";
import { offlineCopy, share } from "./share.js";
import { Stage } from "./stage.js";
import { Theme } from "./theme.js";
import { readScene } from "./wire.js";

/** By lesson and view. @type {Map<string, import("./types.js").Memory>} */
const memories = new Map();
/** The seeks that have been obeyed. @type {Set<string>} */
const sought = new Set();
/** @type {WeakMap<HTMLElement, Mounted>} */
const mounted = new WeakMap();

const styles = make("link", {
  rel: "stylesheet",
  href: new URL("stage.css", import.meta.url).href,
});
const ready = Promise.all([loadPlotly(), new Promise((resolve) => (styles.onload = resolve))]);
document.head.append(styles);
document.addEventListener("click", copyCode);

class Mounted {
  /** @param {Component} component @param {any} plotly */
  constructor(component, plotly) {
    this.component = component;
    const liveSoon = soon(() => writeLiveNumbers(this.stage), 120);
    // Browsers limit how often the address may change.
    const addressSoon = soon(
      () => this.stage.root.isConnected && writeAddress(this.stage, this.component.data),
      320,
    );
    const reports = new Reports((report) => this.component.setStateValue("report", report));
    /** @type {Stage} */
    this.stage = new Stage(component.parentElement, plotly, reports, () => {
      liveSoon();
      addressSoon();
    });
    this.room = component.data.teaching && this.teach();
    // Maths and Code may arrive after the stage does.
    this.arrivals = new MutationObserver((changes) => {
      if (changes.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element)))
        liveSoon();
    });
    this.arrivals.observe(document.body, { childList: true, subtree: true });
  }

  /** Add what only a lesson has. */
  teach() {
    const { stage } = this;
    const given = () =>
      /** @type {const} */ ([
        stage,
        this.component.data,
        /** @type {any} */ (this.component.data.teaching),
      ]);
    stage.actions.offer("Page that works offline (HTML)", "html", () => offlineCopy(...given()));
    stage.presenter.button.before(button("Share", () => share(...given()), "Share"));
    this.asked = new URLSearchParams(location.search).get("present") === "1";
    return new Room(stage);
  }

  /** @param {Component} component */
  update(component) {
    this.component = component;
    const { stage } = this;
    const { wire, digest, lesson, view, seek, handled, edits, teaching } = component.data;
    const key = `${lesson}/${view}`;
    const seeking = !sought.has(seek.token);
    sought.add(seek.token);
    if (seeking && seek.afresh) {
      for (const other of memories.keys())
        if (other.startsWith(`${lesson}/`)) memories.delete(other);
    }
    const memory = memories.get(key) ?? { place: null, looks: {} };
    memories.set(key, memory);

    const scene = digest === stage.digest ? stage.scene : readScene(wire);
    const glide = seeking && seek.glide && seek.frame !== null;
    if (seeking && !glide) {
      stage.transport.pause();
      memory.place =
        seek.frame === null ? null : { bar: scene.bar?.label ?? "", frame: seek.frame };
    }
    stage.reports.heard(handled, edits);
    stage.reports.settle();
    const changed =
      scene !== stage.scene ||
      memory !== stage.memory ||
      new Theme(stage.root).dark !== stage.theme.dark;
    if (changed || seeking) stage.show(scene, digest, memory);
    else stage.settle();
    stage.actions.name = `${lesson}-${view}`;
    if (teaching) {
      stage.presenter.title.textContent = teaching.title;
      this.room?.show(teaching);
    }
    if (this.asked || (seeking && seek.present)) stage.presenter.set(true);
    this.asked = false;
    if (glide) stage.transport.glide(seek.frame ?? 0);
    if (seeking && seek.scroll) stage.root.closest("[data-testid=stMain]")?.scrollTo({ top: 0 });
    if (!stage.reports.holding) writeAddress(stage, component.data);
  }
}

/** @param {Component} component */
export async function show(component) {
  const [plotly] = await ready;
  const { parentElement } = component;
  if (!parentElement.isConnected) return;
  if (!mounted.has(parentElement)) mounted.set(parentElement, new Mounted(component, plotly));
  mounted.get(parentElement)?.update(component);
}

/** @param {Component} component */
export async function hide({ parentElement }) {
  await ready;
  mounted.get(parentElement)?.arrivals.disconnect();
  mounted.get(parentElement)?.stage.remove();
  mounted.delete(parentElement);
}
