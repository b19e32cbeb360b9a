/**
 * The one question card, for experiments, tours, the projector and the phones. Whoever asks the
 * question decides when it is revealed, and the card draws that state.
 *
 * @typedef {object} QuestionState
 * @property {number[]} [chosen] This learner's answers. The last one counts.
 * @property {Pick<import("../tours/types.js").Key, "right" | "reasons" | "because">} [key]
 *   With a key that is not yet revealed, a wrong answer gets its reason and another try.
 * @property {boolean} [revealed]
 * @property {any[][] | null} [tallies] The room's votes in each round, once voting has closed.
 * @property {number | null} [round]
 */
import { make } from "../dom.js";
import { bars, counted } from "./tally.js";
import { inline, paragraphs, verdictWith } from "./words.js";

const HOW_TO_PLACE = {
  point: "Press the picture to place your answer.",
  line: "Drag the two rings to place your line.",
  x: "Press the picture, or drag the ring, to place your answer.",
};

export class QuestionCard {
  /** @param {import("../tours/types.js").Question} question
   * @param {(choice: number) => void} [choose] Without it, the answers are only listed. */
  constructor(question, choose) {
    this.question = question;
    this.answering = Boolean(choose);
    this.answers = question.answers.map(({ words }, i) => {
      const attributes = { class: "question-answer", "data-letter": String.fromCharCode(65 + i) };
      const element = make(choose ? "button" : "div", attributes, ...inline(words));
      if (choose) element.addEventListener("click", () => choose(i));
      return element;
    });
    this.round = make("p", { class: "tour-small" });
    this.list = make("div", { class: "question-answers" }, ...this.answers);
    this.tally = make("div");
    this.result = make("div", { class: "question-result", role: "status", tabindex: "-1" });
    const words = make("div", { class: "question-words" }, ...paragraphs(question.words));
    this.element = make("div", { class: "question" }, this.round, words, this.list);
    this.element.append(this.tally, this.result);
  }

  /** @param {QuestionState} state */
  show({ chosen = [], key, revealed = false, tallies, round }) {
    const { place, answers } = this.question;
    const [mine, right] = [chosen.at(-1), key?.right ?? null];
    const hadFocus = this.list.contains(document.activeElement);
    this.element.toggleAttribute("data-revealed", revealed);
    this.round.textContent = (round ?? 1) > 1 && !tallies ? `Round ${round}` : "";
    this.list.hidden = Boolean(tallies);
    this.answers.forEach((answer, i) => {
      const marked = chosen.includes(i) || (revealed && i === right);
      answer.dataset.mark = !marked
        ? ""
        : right === null
          ? "chosen"
          : i === right
            ? "right"
            : "wrong";
      answer.hidden = revealed && !marked;
      if (!(answer instanceof HTMLButtonElement)) return;
      answer.disabled = revealed || (marked && right !== null);
      answer.setAttribute("aria-pressed", String(i === mine));
    });
    const placed = `The picture shows ${counted(tallies?.at(-1)?.length ?? 0, "answer")}.`;
    this.tally.replaceChildren(
      !tallies ? "" : place ? make("p", {}, placed) : bars(answers, tallies, right, mine),
    );

    const missed = mine !== undefined && right !== null && mine !== right;
    const reason = (missed && key?.reasons[mine]) || [];
    const result = [];
    if (revealed && key) {
      // Where a wrong answer has no reason of its own, the right one's reason follows the verdict.
      if (reason.length) result.push(...verdictWith("Not quite.", "bad", reason));
      const [verdict, mood] = !missed
        ? [mine === right ? "Right." : "", "good"]
        : reason.length
          ? ["The answer is the one with a tick.", "good"]
          : ["Not quite.", "bad"];
      result.push(...verdictWith(verdict, mood, key.because));
    } else if (missed) {
      result.push(...verdictWith("Not quite.", "bad", reason));
      result.at(-1)?.append(" Try again.");
    } else if (place && this.answering && !tallies)
      result.push(make("p", {}, HOW_TO_PLACE[place.kind]));
    this.result.replaceChildren(...result);
    if (hadFocus && key) this.result.focus({ preventScroll: true });
  }
}
