/** An experiment, put to the room in presenter mode: the question, and then the reveal. */
import { button, make } from "../dom.js";

const letter = (/** @type {number} */ i) => "ABCD"[i];

export class Room {
  /** @param {import("../render/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {import("../types.js").Trial | null} */
    this.trial = null;
    this.card = make("div", { class: "stage-room" });
    this.list = make("div");
    this.menu = make(
      "details",
      { class: "stage-menu stage-ask" },
      make("summary", {}, "Ask"),
      this.list,
    );
    stage.presenter.title.after(this.card);
    stage.actions.element.prepend(this.menu);
    addEventListener("keydown", (event) => this.key(event), {
      capture: true,
      signal: stage.listening.signal,
    });
  }

  /** @param {string} order An experiment's number, "reveal" or "done". */
  tell(order) {
    this.menu.open = false;
    this.stage.reports.set({ _room: order });
    this.stage.root.focus();
  }

  /** @param {import("../types.js").Teaching} teaching */
  show({ experiments, trial }) {
    this.menu.hidden = !experiments.length;
    if (!this.menu.open)
      this.list.replaceChildren(
        ...experiments.map((title, i) => button(title, () => this.tell(`${i + 1}`), title)),
      );
    this.card.hidden = !trial;
    if (JSON.stringify(trial) === JSON.stringify(this.trial)) return;
    this.trial = trial;
    if (this.card.contains(document.activeElement)) this.stage.root.focus({ preventScroll: true });
    this.card.classList.toggle("stage-question", trial?.right === null);
    if (!trial) return;
    const { question, answers, right, because } = trial;
    const done = button("Back to my settings", () => this.tell("done"), "Back to my settings");
    if (right !== null) {
      return this.card.replaceChildren(
        make(
          "p",
          { role: "status" },
          make("b", {}, `${letter(right)}. ${answers[right]}. `),
          make("span", { class: "chalk-still" }, because),
          make("span", { class: "chalk-moved" }, "The picture has moved on from that answer."),
        ),
        done,
      );
    }
    const look = button(
      "Show or hide the picture",
      () => this.card.classList.toggle("stage-question"),
      "Show or hide the picture",
    );
    this.card.replaceChildren(
      make("p", {}, question),
      make(
        "ol",
        {},
        ...answers.map((answer, i) => make("li", {}, make("b", {}, letter(i)), answer)),
      ),
      make(
        "div",
        {},
        button("Reveal", () => this.tell("reveal"), "Reveal"),
        look,
        done,
      ),
    );
  }

  /** While the question fills the screen, the clicker's forward key reveals. @param {KeyboardEvent} event */
  key(event) {
    if (
      !this.stage.presenter.on ||
      this.trial?.right !== null ||
      !this.card.classList.contains("stage-question")
    )
      return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest("dialog")) return;
    if (["PageDown", "ArrowRight"].includes(event.key)) this.tell("reveal");
    const plays = event.key === " " && !target.closest("button, summary");
    if (plays || /^(Page|Arrow)/.test(event.key)) event.preventDefault();
  }
}
