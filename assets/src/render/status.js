/** A line over the picture that says what the learner is waiting for, or what went wrong. */
import { make, write } from "../dom.js";

const AWAY =
  "The server is not answering. The bar still works, and this tab has your settings. Trying again…";

export class Status {
  constructor() {
    this.element = make("p", { class: "stage-status", role: "status" });
    this.away = false;
    this.text = "";
  }

  /** @param {string} text */
  say(text) {
    this.text = text;
    write(this.element, this.away ? AWAY : text);
  }

  /** @param {boolean} away */
  setAway(away) {
    this.away = away;
    this.say(this.text);
  }

  /** @param {{progress?: number, ahead?: number} | null} report */
  working(report) {
    const share = report?.progress ? `: ${Math.round(100 * report.progress)}%` : "…";
    this.say(report?.ahead ? "Waiting for a turn…" : `Working${share}`);
  }
}
