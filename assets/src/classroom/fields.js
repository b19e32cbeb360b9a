/**
 * The form for one step of a lecture. It writes straight into the step.
 *
 * @typedef {import("./types.js").StepData} StepData
 * @typedef {{name: string, label: string, on: boolean, layer: boolean}} Part
 */
import { button, make, plainButton } from "../dom.js";
import { linkTo } from "../client/navigation.js";

const ASKED = ["question", "then", "reveal", "because", "check"];
/** What the class can do in a step: its label, and the keys that belong to it. */
const KINDS = /** @type {Record<string, [string, string[]]>} */ ({
  watch: ["Watch", []],
  choose: ["Choose an answer", [...ASKED, "answers", "right", "wrong"]],
  place: ["Place an answer on the picture", [...ASKED, "place"]],
  task: ["Reach a goal", ["goal", "hint", "solution", "done"]],
});
const PLACES = { line: "A line", point: "A point", x: "A place across, such as a threshold" };

/** @param {StepData} step */
export const kindOf = (step) =>
  "place" in step ? "place" : "answers" in step ? "choose" : "goal" in step ? "task" : "watch";

/** @param {string} label @param {Node} input @param {(Node | string)[]} help */
function labelled(label, input, ...help) {
  const field = make("label", {}, label, input);
  return make(
    "div",
    { class: "lecture-field" },
    field,
    help.length ? make("small", {}, ...help) : "",
  );
}

/** @param {Record<string, string>} options @param {string} value @param {(value: string) => void} chosen */
export function choice(options, value, chosen) {
  const select = make(
    "select",
    {},
    ...Object.entries(options).map(([key, text]) => new Option(text, key)),
  );
  select.value = value;
  select.addEventListener("change", () => chosen(select.value));
  return select;
}

export class Fields {
  /** @param {StepData} step @param {(undo?: string) => void} changed With a label, the change can be undone. */
  constructor(step, changed) {
    this.step = step;
    this.changed = changed;
    this.problem = make("p", { class: "chalk-notice", role: "status" });
    this.numbers = make("small");
    this.parts = make("div", { class: "lecture-parts" });
    this.activity = make("div");
    this.lastParts = "";
    const kinds = Object.fromEntries(Object.entries(KINDS).map(([kind, [label]]) => [kind, label]));
    if (/[?&]ask=/.test(step.link ?? "")) kinds.watch = "Answer the lesson's own question";
    const open = step.link
      ? [linkTo(step.link.replace(/^[^?]*\//, ""), "Open it in its lesson"), ". "]
      : [];
    this.element = make(
      "div",
      { class: "lecture-form" },
      this.problem,
      this.text("title", "Heading"),
      this.text("say", "Words", 3, "Write **bold**, *italics* or a $formula$. ", this.numbers),
      this.text("link", "Picture", 0, ...open, "Paste any lesson's address here."),
      labelled(
        "The class will",
        choice(kinds, kindOf(step), (kind) => this.become(kind)),
      ),
      this.activity,
      make("details", {}, make("summary", {}, "What is on show"), this.parts),
      this.text("note", "Private note", 2, "It shows only in your notes window."),
    );
    this.showDoing();
  }

  /** @param {string} key @param {string} label @param {number} [rows] @param {(Node | string)[]} help */
  text(key, label, rows = 0, ...help) {
    const input = rows ? make("textarea", { rows: `${rows}` }) : make("input", { type: "text" });
    input.value = this.step[key] ?? "";
    input.addEventListener("input", () => {
      this.step[key] = input.value;
      this.changed();
    });
    return labelled(label, input, ...help);
  }

  /** @param {string} kind */
  become(kind) {
    const { step } = this;
    const dropped = Object.values(KINDS)
      .flatMap(([, keys]) => keys)
      .filter((key) => !KINDS[kind][1].includes(key));
    const lost = dropped.some((key) => step[key]);
    for (const key of dropped) delete step[key];
    Object.assign(
      step,
      { choose: { answers: ["", ""] }, place: { place: "line" }, task: { goal: "" } }[kind],
    );
    this.showDoing();
    this.changed(lost ? "Undo the change of kind" : "");
  }

  showDoing() {
    const { step } = this;
    const kind = kindOf(step);
    const link = "Paste the lesson's address as it should then be.";
    const placed = (/** @type {string} */ place) => {
      step.place = place;
      this.changed();
    };
    const fields = {
      watch: () => [],
      task: () => [
        this.text("goal", "Goal", 0, "A condition on the picture's numbers, such as: gap > 1.7"),
        this.text("hint", "Hint"),
        this.text("done", "Words once it is reached"),
        this.text("solution", "A solution", 0, link),
      ],
      choose: () => [this.answers()],
      place: () => [
        labelled(
          "They place",
          choice(PLACES, step.place, placed),
          "Under What is on show, keep the true answer for Reveal.",
        ),
      ],
    }[kind]();
    const asks = kind === "choose" || kind === "place";
    const after = () => [
      this.text("because", "Words after Reveal", 2),
      this.text("then", "Picture after Reveal", 0, link),
    ];
    this.activity.replaceChildren(
      ...(asks ? [this.text("question", "Question"), ...fields, ...after()] : fields),
    );
  }

  answers() {
    const { step } = this;
    const again = (/** @type {string} */ undo = "") => {
      this.showDoing();
      this.changed(undo);
    };
    /** @param {string} name @param {boolean} checked @param {() => string} right */
    const radio = (name, checked, right) => {
      const input = make("input", { type: "radio", name: "right", "aria-label": name });
      input.checked = checked;
      input.addEventListener("change", () => {
        step.right = right();
        if (step.wrong) delete step.wrong[step.right];
        this.changed();
      });
      return input;
    };
    const rows = step.answers.map((/** @type {string} */ text, /** @type {number} */ i) => {
      const isRight = radio(
        `Answer ${i + 1} is right`,
        Boolean(text) && text === step.right,
        () => step.answers[i],
      );
      const input = make("input", { type: "text", "aria-label": `Answer ${i + 1}`, value: text });
      const rename = (/** @type {string} */ to) => {
        const { [step.answers[i]]: reason, ...others } = step.wrong ?? {};
        if (reason) step.wrong = to ? { ...others, [to]: reason } : others;
        if (isRight.checked) step.right = to;
        step.answers[i] = to;
      };
      input.addEventListener("input", () => {
        rename(input.value.trim());
        this.changed();
      });
      const remove = () => {
        rename("");
        step.answers.splice(i, 1);
        again("Bring the answer back");
      };
      return make("div", {}, isRight, input, button(`Remove answer ${i + 1}`, remove, "×"));
    });
    const poll = make(
      "label",
      {},
      radio("No answer is right", !step.right, () => ""),
      "No answer is right: it is a poll",
    );
    const add = plainButton("Add an answer", () => {
      step.answers.push("");
      again();
    });
    const legend = make("legend", {}, "Answers. Mark the right one");
    return make(
      "fieldset",
      { class: "lecture-answers" },
      legend,
      ...rows,
      make("div", {}, poll, add),
    );
  }

  /** What the server has found in the step. @param {{problem?: string, parts?: Part[], numbers?: string[][]}} found */
  learn({ problem = "", parts = [], numbers = [] }) {
    const { step } = this;
    this.problem.textContent = problem;
    const named = numbers.filter(([name, label]) => label || name === "bar");
    const examples = named.map(
      ([name, label, text]) => `{${name}} is ${label ? `${label}, now ` : ""}${text}`,
    );
    this.numbers.textContent = named.length ? `Live numbers: ${examples.join("; ")}.` : "";
    const asks = ["choose", "place"].includes(kindOf(step));
    const shape = JSON.stringify([parts.map(({ name }) => name), asks]);
    if (shape === this.lastParts) return;
    this.lastParts = shape;
    const states = { on: "On show", off: "Hidden", ...(asks && { later: "At Reveal" }) };
    const later = (/** @type {string} */ name) =>
      step.reveal?.some((/** @type {string} */ own) => name === own || name.endsWith(`:${own}`));
    const selects = parts.map(({ name, on }) =>
      choice(states, on ? "on" : later(name) ? "later" : "off", chosen),
    );
    const { changed } = this;
    function chosen() {
      const unasked = (/** @type {Part} */ { name, layer }) =>
        layer || /^stage:(bar|drag)$/.test(name);
      step.show = parts.flatMap((part, i) => {
        const on = selects[i].value === "on";
        return unasked(part) ? (on ? [] : [`-${part.name}`]) : on ? [part.name] : [];
      });
      step.reveal = parts.filter((_, i) => selects[i].value === "later").map(({ name }) => name);
      changed();
    }
    this.parts.replaceChildren(
      ...parts.map(({ label }, i) => make("label", {}, selects[i], label)),
    );
  }
}
