/**
 * Lists of films with stars, as a Streamlit component. A star lights at once; the lists follow.
 *
 * @typedef {{id: number, title: string, about: string, why: string, stars: number,
 *   action: "" | "Haven't seen it" | "Remove"}} Film
 * @typedef {{key: string, title: string, note: string, search: boolean, rate: boolean,
 *   films: Film[]}} List
 * @typedef {import("./component.js").Component} Component
 */
import { button, make, write } from "../dom.js";

// A second press this soon, in milliseconds, and this near, in pixels, is half of a double click.
const [DOUBLE, NEAR] = [500, 20];
const PATIENCE = 4000; // milliseconds before a report that got no answer stops holding up the next
const [SKIPPED, REMOVED] = [0, -1];

export class FilmLists {
  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    /** Stars and a search that the lists do not hold yet. @type {Record<string, any>} */
    this.pending = {};
    this.sentAt = 0; // it also numbers the report
    this.awaited = this.unsent = false;
    this.root = make("div", { class: "films" });
    this.search = make("input", {
      type: "search",
      placeholder: "Search by title",
      "aria-label": "Search by title",
      maxlength: "100",
    });
    this.search.addEventListener("input", () => this.report({ query: this.search.value }));
    this.shape = "";
    this.pressed = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
    this.typed = 0; // when. Two presses with typing between them are no double click.
    this.search.addEventListener("input", ({ timeStamp }) => (this.typed = timeStamp));
    this.root.addEventListener("click", (event) => this.dropSecondClick(event), true);
    component.parentElement.append(this.root);
  }

  /** Tell Streamlit. One report is under way at a time, and the next carries all since.
   * @param {Record<string, any>} values */
  report(values) {
    Object.assign(this.pending, values);
    this.unsent = this.awaited && Date.now() - this.sentAt < PATIENCE;
    if (this.unsent) return;
    [this.awaited, this.sentAt] = [true, Math.max(this.sentAt + 1, Date.now())];
    this.component.setStateValue("report", { number: this.sentAt, values: { ...this.pending } });
  }

  remove() {
    this.root.remove();
  }

  /** By the second click, another film may have slid under the pointer. @param {MouseEvent} event */
  dropSecondClick(event) {
    if (!event.detail || !(/** @type {Element} */ (event.target).closest("button"))) return;
    const { timeStamp, clientX, clientY } = this.pressed;
    const near = Math.hypot(event.clientX - clientX, event.clientY - clientY) < NEAR;
    const soon = event.timeStamp - timeStamp < DOUBLE && this.typed < timeStamp;
    if (near && soon) event.stopPropagation();
    else this.pressed = event;
  }

  /** @param {Component} component */
  update(component) {
    this.component = component;
    /** @type {{columns: List[][], received: number}} */
    const { columns, received } = component.data;
    if (received >= this.sentAt) {
      this.awaited = false;
      if (this.unsent) this.report({});
      else this.pending = {};
    }
    const shape = JSON.stringify(columns.map((lists) => lists.map((list) => list.key)));
    if (shape !== this.shape) {
      this.shape = shape;
      const section = (/** @type {List} */ { key, search }) =>
        make(
          "section",
          { "data-list": key },
          make("h3"),
          search ? this.search : "",
          make("p"),
          make("ol"),
        );
      this.root.replaceChildren(...columns.map((lists) => make("div", {}, ...lists.map(section))));
    }
    for (const list of columns.flat()) this.fill(list);
  }

  /** Rows that have not changed are left alone, so a press on one is never lost. @param {List} list */
  fill(list) {
    const [title, note, rows] = ["h3", "p", "ol"].map(
      (tag) =>
        /** @type {HTMLElement} */ (this.root.querySelector(`[data-list=${list.key}] > ${tag}`)),
    );
    write(title, list.title);
    write(note, list.note);
    list.films.forEach((film, i) => {
      const shown = { ...film, stars: this.pending[film.id] ?? film.stars };
      const old = /** @type {HTMLElement | undefined} */ (rows.children[i]);
      if (old?.dataset.shows === JSON.stringify(shown)) return;
      const row = this.row(shown, list.rate);
      const focus = old
        ? [...old.querySelectorAll("button")].findIndex((each) => each === document.activeElement)
        : -1;
      if (old) old.replaceWith(row);
      else rows.append(row);
      row.querySelectorAll("button")[focus]?.focus({ preventScroll: true });
    });
    while (rows.children.length > list.films.length) rows.lastElementChild?.remove();
  }

  /** @param {Film} film @param {boolean} rate */
  row(film, rate) {
    const words = make(
      "div",
      {},
      make("b", { title: film.title }, film.title),
      make("span", { title: film.why }, film.why || film.about),
    );
    const row = make("li", { "data-shows": JSON.stringify(film), title: film.about }, words);
    if (!rate) return row;
    const give = (/** @type {number} */ stars) => {
      this.report({ [film.id]: stars });
      light(stars);
    };
    const stars = [1, 2, 3, 4, 5].map((n) =>
      button(`${n} of 5 stars for ${film.title}`, () => give(n)),
    );
    const light = (/** @type {number} */ given) =>
      stars.forEach((star, i) => {
        star.style.setProperty("--lit", `${100 * Math.min(Math.max(given - i, 0), 1)}%`);
        star.setAttribute("aria-pressed", String(Math.ceil(given) === i + 1));
      });
    light(film.stars);
    row.append(make("div", { class: "films-stars" }, ...stars));
    if (film.action)
      row.append(
        button(
          `${film.action}: ${film.title}`,
          () => give(film.action === "Remove" ? REMOVED : SKIPPED),
          film.action,
        ),
      );
    return row;
  }
}
