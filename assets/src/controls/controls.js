/**
 * Controls, made from the same declarations as Streamlit's widgets. A lesson's page takes only the
 * sliders, since Streamlit's own report nothing until they are let go.
 *
 * @typedef {import("../types.js").Control} Control
 */
import { button, make, write } from "../dom.js";

/** @param {Control} control */
export const isSlider = ({ kind }) => kind === "Number" || kind === "Scale";

/** @param {Control[]} controls @returns {Record<string, import("../types.js").Edits>} */
export const editsIn = (controls) =>
  Object.fromEntries(
    controls.filter(({ kind }) => kind === "Points").map((c) => [c.name, c.value]),
  );

let made = 0;

class Item {
  /** @param {import("../render/stage.js").Stage} stage @param {Control} control */
  constructor(stage, control) {
    this.stage = stage;
    this.control = control;
    const id = `control-${++made}`;
    this.label = make("label", { for: id });
    this.value = make("span", { "aria-hidden": "true" });
    this.help = make("p", { id: `${id}-help`, hidden: "" });
    this.off = make("p");
    this.why = button(
      "",
      () => this.why.setAttribute("aria-expanded", String(!this.help.toggleAttribute("hidden"))),
      "?",
    );
    this.why.setAttribute("aria-expanded", "false");
    /** @type {any} */
    this.input = this.makeInput();
    const attributes = { id, "data-control": control.name, "aria-describedby": this.help.id };
    for (const [name, text] of Object.entries(attributes)) this.input.setAttribute(name, text);
    this.element = make(
      "div",
      { class: `chalk-control chalk-${control.kind}` },
      make("div", {}, this.label, this.why, this.value),
      this.input,
      this.help,
      this.off,
    );
  }

  /** @param {number | string} value */
  set(value) {
    this.stage.reports.set({ [this.control.name]: value });
  }

  makeInput() {
    const { stage } = this;
    const { kind } = this.control;
    if (kind === "Counter")
      return button(this.control.label, () => this.set(`${this.control.value + 1}`));
    const types = { Number: "range", Scale: "range", Toggle: "checkbox", Text: "text" };
    const type = types[/** @type {keyof types} */ (kind)];
    /** @type {any} */
    const input = type ? make("input", { type }) : make(kind === "Choice" ? "select" : "fieldset");
    if (type === "range") {
      // The clicker's keys must go on stepping the frames.
      const released = () => stage.presenter.on && stage.root.focus();
      input.addEventListener("pointerdown", () => stage.reports.hold(true, released));
      input.addEventListener("input", () => {
        this.set(this.control.stops?.[input.valueAsNumber] ?? input.valueAsNumber);
        this.writeValue();
      });
      return input;
    }
    input.addEventListener("change", () => {
      const ticked = [...input.querySelectorAll("input:checked")].map((box) => box.value);
      this.set(
        kind === "Toggle"
          ? `${Number(input.checked)}`
          : kind === "Several"
            ? ticked.join(",")
            : input.value,
      );
    });
    return input;
  }

  writeValue() {
    const { valueAsNumber: place } = this.input;
    const own = this.control.name in this.stage.reports.values ? place : this.control.value;
    const text = this.control.texts?.[place] ?? String(own).replace("-", "−");
    write(this.value, text);
    this.input.setAttribute("aria-valuetext", text);
  }

  /** One that the learner has just changed is left alone. @param {Control} control */
  show(control) {
    const { input } = this;
    const { name, kind, label, help, off, value, low, high, step, stops, options } = control;
    if (name in this.stage.reports.values && this.label.textContent) return;
    const before = this.control.options;
    this.control = control;
    write(this.label, label);
    write(this.help, help);
    write(this.off, off);
    this.why.title = help;
    this.why.setAttribute("aria-label", `About ${label}`);
    input.disabled = Boolean(off) || (kind === "Counter" && value >= (high ?? 0));
    if (options && (!input.children.length || JSON.stringify(before) !== JSON.stringify(options))) {
      const one = (/** @type {string[]} */ [key, text]) =>
        kind === "Choice"
          ? new Option(text, key)
          : make("label", {}, make("input", { type: "checkbox", value: key }), text);
      input.replaceChildren(...options.map(one));
      input.setAttribute("aria-label", label);
    }
    if (isSlider(control)) {
      Object.assign(
        input,
        stops ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step },
      );
      input.value = stops ? stops.indexOf(value) : value;
      this.writeValue();
    } else if (kind === "Several") {
      for (const box of input.querySelectorAll("input"))
        box.checked = value.split(",").includes(box.value);
    } else if (kind === "Toggle") input.checked = value;
    else if (kind === "Counter") write(input, label);
    else input.value = value;
    if (kind === "Text") input.maxLength = high;
  }
}

export class Controls {
  /** @param {import("../render/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Map<string, Item>} */
    this.items = new Map();
    this.element = make("div", { class: "stage-controls" });
  }

  /** @param {Control[]} controls */
  show(controls) {
    const before = this.items;
    this.items = new Map();
    for (const control of controls.filter(({ kind }) => kind !== "Points")) {
      const old = before.get(control.name);
      const item = old?.control.kind === control.kind ? old : new Item(this.stage, control);
      item.show(control);
      this.items.set(control.name, item);
    }
    for (const [name, item] of before) if (this.items.get(name) !== item) item.element.remove();
  }

  /** Put each where `home` says: into a place of its own, or among the stage's, or nowhere.
   * @param {(control: Control) => Element | null} home */
  place(home = () => this.element) {
    let next = this.element.firstElementChild;
    for (const { control, element } of this.items.values()) {
      const parent = home(control);
      if (element === next) next = next.nextElementSibling;
      if (parent === element.parentElement) continue;
      if (parent === this.element) parent.insertBefore(element, next);
      else if (parent) parent.replaceChildren(element);
      else element.remove();
    }
  }
}
