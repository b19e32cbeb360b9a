/**
 * A built-in tour, as a Streamlit component. The address says which step is on show.
 *
 * @typedef {{name: string, page: string, step: string, outline: import("../tours/types.js").Outline,
 *   onward: {address: string, title: string} | null}} Data
 */
import { clamp, make, soon } from "../dom.js";
import { go, linkTo } from "../client/navigation.js";
import { loadStyles, mounting } from "./component.js";
import { Player } from "../tours/player.js";
import { noteStep } from "../tours/progress.js";
import { Walk } from "../tours/solo_tour.js";

await loadStyles("../tours/tour.css");

/** @param {string} name @param {number} number @returns {Promise<import("../tours/types.js").Step>} */
async function fetchStep(name, number) {
  const reply = await fetch(new URL(`../../tour/${name}/${number}`, import.meta.url));
  if (reply.status >= 500) throw new TypeError();
  if (!reply.ok) throw await reply.text();
  return reply.json();
}

class Mounted {
  /** @param {{data: Data, parentElement: HTMLElement}} component @param {any} plotly */
  constructor({ data, parentElement }, plotly) {
    this.data = data;
    this.pathname = location.pathname;
    this.player = new Player(parentElement, Promise.resolve(plotly), true, data.name);
    const walk = (this.walk = new Walk(this.player, data.outline, (n) => fetchStep(data.name, n)));
    const store = `chalkplot tour ${data.name}`;
    try {
      walk.works = JSON.parse(sessionStorage.getItem(store) ?? "{}");
      sessionStorage.setItem(store, JSON.stringify(walk.works));
      walk.onWork = soon(() => sessionStorage.setItem(store, JSON.stringify(walk.works)), 100);
    } catch {} // the tab's storage may be forbidden, and then a reload starts the step again
    walk.onMove = (number) => this.move(number);
    walk.onStep = () => this.arrived();
    this.listening = new AbortController();
    addEventListener("popstate", () => this.update(), { signal: this.listening.signal });
  }

  get path() {
    return new URLSearchParams(location.search).get("path") ?? "";
  }

  /** The full lesson, as the picture stands now. */
  get ending() {
    const { easel } = this.player;
    const { page, outline } = this.data;
    const path = this.path && `&path=${encodeURIComponent(this.path)}`;
    if (outline.endsIn) return `${outline.endsIn.slug}?${path.slice(1)}`;
    if (!page) return "./";
    if (easel?.picture?.lesson !== page) return `${page}?${path.slice(1)}`;
    return `${page}?${easel.standing.query}&at=${easel.standing.frame}${path}`;
  }

  /** @param {number} number */
  move(number) {
    if (number > this.walk.count) return go(this.ending);
    const query = new URLSearchParams(location.search);
    query.set("tour", String(number));
    if (number !== this.walk.number) history.pushState(history.state, "", `?${query}`);
    this.update();
  }

  arrived() {
    const { name, page, outline, onward } = this.data;
    const { number, count } = this.walk;
    noteStep(name, this.path, number, count);
    if (number < count) return;
    const where = outline.endsIn
      ? `the ${outline.endsIn.title}`
      : page
        ? "the full lesson"
        : "Home";
    const more = onward
      ? [" Or go on along your path: ", linkTo(onward.address, onward.title), "."]
      : [];
    this.player.after.append(make("p", { class: "tour-end" }, `Next opens ${where}.`, ...more));
  }

  /** @param {{data: Data}} [component] */
  update(component) {
    this.data = component?.data ?? this.data;
    const here = location.pathname === this.pathname;
    const named = here ? new URLSearchParams(location.search).get("tour") : null;
    const asked = this.walk.number ? named : (named ?? this.data.step);
    if (asked === null) return;
    const number = clamp(parseInt(asked) || 1, 1, this.walk.count);
    if (number !== this.walk.number) this.walk.go(number);
  }

  remove() {
    this.listening.abort();
    this.player.remove();
  }
}

export const { show, hide } = mounting((component, plotly) => new Mounted(component, plotly));
