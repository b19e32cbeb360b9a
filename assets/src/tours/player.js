/**
 * What every way of playing a tour shares: a card of words, and the picture beside it. The words
 * never wait for the picture.
 *
 * @typedef {import("./types.js").Picture} Picture
 * @typedef {import("./types.js").Step} Step
 */
import { make } from "../dom.js";
import { writeLiveNumbers } from "../client/address.js";
import { Easel } from "../client/client.js";
import { paragraphs, worked } from "../questions/words.js";

export class Player {
  /** @param {HTMLElement} parent @param {Promise<any>} plotly @param {boolean} online @param {string} name */
  constructor(parent, plotly, online, name) {
    this.head = make("div", { class: "tour-head" });
    this.title = make("h2");
    this.say = make("div", { "data-say": "" });
    this.formulas = make("div");
    this.folded = make("div");
    /** A task or a question. */
    this.doing = make("div", { class: "tour-doing" });
    this.after = make("div", { class: "tour-after" });
    this.problem = make("p", { class: "tour-problem", role: "alert" });
    const spoken = make("div", { "aria-live": "polite" }, this.title, this.say);
    this.words = make(
      "div",
      { class: "tour-words", tabindex: "0", role: "group", "aria-label": "The words of this step" },
      this.problem,
      spoken,
      this.formulas,
      this.doing,
      this.folded,
      this.after,
    );
    this.foot = make("nav", { class: "tour-foot", "aria-label": "Steps" });
    this.frame = make("div", { class: "tour-picture" });
    this.root = make(
      "div",
      { class: "tour", "data-tour": name },
      this.head,
      this.words,
      this.frame,
      this.foot,
    );
    parent.append(this.root);
    this.onFrame = () => {};
    this.turn = 0; // of the last picture that was asked for
    /** The picture that the words speak of is not yet on show. */
    this.waiting = false;
    /** @type {Easel | null} */
    this.easel = null;
    this.ready = plotly.then((library) => {
      const easel = (this.easel = new Easel(this.frame, library, online));
      easel.onFrame = () => {
        this.onFrame();
        if (!this.waiting) writeLiveNumbers(easel.stage, this.root);
      };
      return easel;
    });
  }

  /** @param {Step} step @param {number} number @param {number} count */
  tell(step, number, count) {
    this.waiting = true;
    Object.assign(this.root.dataset, { step: number, steps: count });
    this.title.textContent = step.title;
    this.problem.textContent = "";
    this.say.replaceChildren(...paragraphs(step.say));
    for (const part of [this.formulas, this.doing, this.folded, this.after]) part.replaceChildren();
    this.words.scrollTop = this.frame.scrollTop = 0;
  }

  /**
   * It says whether the picture went up, which it does not if another was asked for meanwhile.
   * @param {Picture | null} picture @param {string | Promise<string>} wire
   * @param {Parameters<Easel["put"]>[2] & {placing?: Easel["placing"]}} how
   */
  async hang(picture, wire, how) {
    const turn = ++this.turn;
    this.root.classList.toggle("tour-wordy", !picture);
    const formulas = picture?.formulas.map((each) => worked(each, picture.parts.everything)) ?? [];
    const folded = picture?.parts.everything && formulas.length;
    this.formulas.replaceChildren(...(folded ? [] : formulas));
    this.folded.replaceChildren(
      folded ? make("details", {}, make("summary", {}, "Formulas"), ...formulas) : "",
    );
    if (!picture) return false;
    this.frame.setAttribute("aria-busy", "true");
    const [easel, text] = await Promise.all([this.ready, wire]);
    if (turn !== this.turn) return false;
    this.frame.removeAttribute("aria-busy");
    this.waiting = false;
    easel.placing = how.placing ?? null;
    easel.put(picture, text, how);
    return true;
  }

  /** Bring new words into sight, inside the card alone. @param {Element} part */
  bring(part) {
    const [box, { top, bottom }] = [this.words, part].map((each) => each.getBoundingClientRect());
    this.words.scrollTop += Math.min(Math.max(bottom - box.bottom + 6, 0), top - box.top);
  }

  remove() {
    this.turn++;
    this.ready.then((easel) => easel.stage.remove());
    this.root.remove();
  }
}
