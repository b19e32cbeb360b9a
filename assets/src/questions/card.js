/**
 * A task and a question, as a learner on their own meets them.
 *
 * @typedef {import("../tours/types.js").Step} Step
 * @typedef {{hinted?: boolean, reached?: boolean, tried?: number[], revealed?: boolean,
 *   placed?: number[] | null, standing?: import("../tours/types.js").Standing}} Work What they have done in a step.
 */
import { button, make } from "../dom.js";
import { inline, paragraphs } from "./words.js";

export const HOW_TO_PLACE = {
  point: "Press the picture to place your answer.",
  line: "Drag the two rings to place your line.",
  x: "Press the picture, or drag the ring, to place your answer.",
};

/** A button that is named by what it shows. @param {string} text @param {() => void} action */
export function plainButton(text, action) {
  const element = button(text, action, text);
  for (const name of ["title", "aria-label"]) element.removeAttribute(name);
  return element;
}

/** @param {string} verdict @param {string} mood @param {import("../tours/types.js").Words} words */
export function verdictWith(verdict, mood, words) {
  const [first = make("p"), ...rest] = paragraphs(words);
  if (verdict) first.prepend(make("b", { class: `tour-${mood}` }, verdict), " ");
  return [first, ...rest];
}

/** @param {import("../tours/types.js").Question} question @param {(choice: number) => void} choose */
export function answerButtons({ answers }, choose) {
  return answers.map(({ words }, i) => {
    const element = make("button", { type: "button", class: "tour-answer" }, ...inline(words));
    element.addEventListener("click", () => choose(i));
    return element;
  });
}

export class TaskCard {
  /** @param {import("../tours/types.js").Task} task @param {Work} work @param {() => void} solve */
  constructor(task, work, solve) {
    this.task = task;
    this.work = work;
    this.solve = solve;
    /** @type {boolean | null} */
    this.met = null;
    this.element = make("div", { class: "tour-task", role: "status", tabindex: "-1" });
    this.show(false);
  }

  /** It says whether anything changed. @param {boolean} met */
  show(met) {
    if (met === this.met) return false;
    const { task, work, element } = this;
    element.dataset.met = String((this.met = met));
    if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
    work.reached ||= met;
    const hint = () => {
      [work.hinted, this.met] = [true, null];
      this.show(met);
      element.scrollIntoView({ block: "nearest" });
    };
    const help =
      task.hint.length && !work.hinted
        ? plainButton("Hint", hint)
        : task.solved && plainButton("Show me", this.solve);
    element.replaceChildren(
      ...(met
        ? verdictWith("✓ Done.", "good", task.done)
        : [...verdictWith("Your turn.", "open", work.hinted ? task.hint : []), help || ""]),
    );
    return true;
  }
}

/**
 * A wrong answer gets its reason and a second try. After that, the right one is shown.
 * @param {import("../tours/types.js").Question} question @param {import("../tours/types.js").Key} key
 * @param {Work} work @param {(result: Element) => void} changed
 */
export function questionCard(question, key, work, changed) {
  const tried = (work.tried ??= []);
  const result = make("div", { class: "tour-result", role: "status", tabindex: "-1" });
  const finish = (/** @type {boolean} */ revealed) => {
    work.revealed = revealed;
    show();
    result.focus({ preventScroll: true });
    changed(result);
  };
  const buttons = answerButtons(question, (choice) => {
    tried.push(choice);
    finish(key.right === null || choice === key.right || tried.length > 1);
  });
  const check = plainButton("Check my answer", () => finish(true));

  function show() {
    const [last, { right, reasons, because }] = [tried.at(-1) ?? -1, key];
    buttons.forEach((each, i) => {
      each.disabled = Boolean(work.revealed) || tried.includes(i);
      const mark = i === right ? "right" : right === null ? "chosen" : "wrong";
      if (tried.includes(i) || (work.revealed && i === right)) each.dataset.mark = mark;
      each.hidden = Boolean(work.revealed) && !each.dataset.mark;
    });
    const missed = last >= 0 && right !== null && last !== right;
    const why = missed ? verdictWith("Not quite.", "bad", reasons[last]) : [];
    if (work.revealed) {
      result.replaceChildren(
        ...why,
        ...verdictWith(
          last === right ? "Right." : missed ? "The answer is the one with a tick." : "",
          "good",
          because,
        ),
      );
    } else if (missed) {
      why.at(-1)?.append(" Try again.");
      result.replaceChildren(...why);
    } else if (question.place) {
      result.replaceChildren(make("p", {}, HOW_TO_PLACE[question.place.kind]), check);
    }
  }
  show();
  const asked = make("div", { class: "tour-question" }, ...paragraphs(question.words));
  return [asked, make("div", { class: "tour-answers" }, ...buttons), result];
}
