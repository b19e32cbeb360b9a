/** Play, pause, step, scrub and speed, by button and by key. */
import { button, clamp, make, write } from "../dom.js";

const SPEEDS = [0.5, 1, 2, 4];

/** @param {string} name */
const icon = (name) => make("span", { class: `stage-icon stage-icon-${name}` });

export class PlayBar {
  /** @param {import("../render/stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.speed = 1;
    this.marked = "";
    this.gliding = false;
    this.off = false; // a tour's step does not show it
    this.request = 0; // of the next animation frame, while playing
    this.playButton = button("Play", () => this.toggle(), icon("play"));
    this.playButton.className = "stage-play";
    this.slider = make("input", { type: "range", min: "0", step: "1" });
    this.slider.addEventListener("input", () => stage.scrub(this.slider.valueAsNumber));
    this.label = make("span");
    this.value = make("b");
    this.marks = make("span", { class: "stage-marks" });
    const speed = button(
      "Change the speed",
      () => {
        this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
        speed.textContent = `${this.speed}×`;
      },
      "1×",
    );
    speed.removeAttribute("aria-label"); // its name is what it shows
    speed.className = "stage-speed";
    this.element = make(
      "div",
      { class: "stage-bar" },
      button("Step back", () => this.step(-1), icon("back")),
      this.playButton,
      button("Step forward", () => this.step(1), icon("forward")),
      make("span", { class: "stage-place" }, this.label, " = ", this.value),
      this.slider,
      this.marks,
      speed,
    );
  }

  get last() {
    return this.stage.scene.frames - 1;
  }

  show() {
    const { bar } = this.stage.scene;
    this.element.hidden = !bar || this.off;
    if (!bar) return this.pause();
    this.slider.max = String(this.last);
    this.slider.setAttribute("aria-label", bar.label);
    write(this.label, bar.label);
    this.value.style.minWidth = `${Math.max(...bar.texts.map((text) => text.length))}ch`;
    const marks = JSON.stringify(bar.marks);
    if (marks === this.marked) return;
    this.marked = marks;
    const jumps = Object.entries(bar.marks).map(([name, frame]) =>
      button(`Go to: ${name}`, () => this.glide(frame), name),
    );
    this.marks.replaceChildren(...jumps);
  }

  draw() {
    const { frame, scene } = this.stage;
    this.slider.value = String(frame);
    this.slider.setAttribute("aria-valuetext", scene.bar?.texts[frame] ?? "");
    write(this.value, scene.bar?.texts[frame] ?? "");
  }

  /** @param {number} by */
  step(by) {
    this.stage.scrub(this.stage.frame + by);
  }

  toggle() {
    if (this.request) return this.pause();
    if (this.stage.frame === this.last) this.stage.go(0);
    this.run(
      () => this.last,
      () => this.speed * clamp(this.last / 6, 1.5, 30),
    );
  }

  /** Go to a frame, passing quickly through those on the way. @param {number} target */
  glide(target) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.stage.scrub(target);
    const rate = Math.max(Math.abs(target - this.stage.frame) / 0.9, 8);
    this.run(
      () => Math.min(target, this.last),
      () => rate,
    );
    this.gliding = true;
  }

  /** @param {() => number} target @param {() => number} rate In frames a second. */
  run(target, rate) {
    this.pause();
    let [then, owed] = [performance.now(), 0];
    const tick = () => {
      const now = performance.now();
      owed += (Math.min(now - then, 250) / 1000) * rate();
      then = now;
      const steps = clamp(target() - this.stage.frame, -Math.floor(owed), Math.floor(owed));
      owed %= 1;
      if (steps) this.stage.go(this.stage.frame + steps);
      if (this.stage.frame !== target()) this.request = requestAnimationFrame(tick);
      else this.stage.scrub(target());
    };
    this.request = requestAnimationFrame(tick);
    this.face("Pause");
  }

  pause() {
    this.gliding = false;
    if (!this.request) return;
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.face("Play");
  }

  /** @param {string} label */
  face(label) {
    this.playButton.title = label;
    this.playButton.setAttribute("aria-label", label);
    this.playButton.replaceChildren(icon(label.toLowerCase()));
  }

  /** Keys work while the stage is in view, unless something else on the page has a use for them.
   * @param {KeyboardEvent} event */
  key(event) {
    const { root, scene } = this.stage;
    const target = /** @type {HTMLElement} */ (event.target);
    if (!scene.bar || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
      return;
    if (this.off || this.element.inert || !root.offsetWidth) return;
    const { top, bottom } = this.element.getBoundingClientRect();
    if (bottom < 0 || Math.min(top, root.getBoundingClientRect().top) > innerHeight) return;
    const typing = target.closest(
      "input, textarea, select, pre, dialog, [role=slider], [role=listbox], [role=menu]",
    );
    if (typing && target !== this.slider) return;
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    if (by) this.step(by);
    else if (event.key === " " && !target.closest("button, summary, a")) this.toggle();
    else return;
    event.preventDefault();
  }
}
