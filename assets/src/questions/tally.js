/** The room's answers to a question, as bars. */
import { make } from "../dom.js";
import { inline } from "./words.js";

/** @param {number} n @param {string} word */
export const counted = (n, word) => `${n} ${word}${n === 1 ? "" : "s"}`;

/** A bar for each answer and round.
 * @param {import("../tours/types.js").Question["answers"]} answers @param {number[][]} tallies
 * @param {number | null} right @param {number | null} [mine] */
export function bars(answers, tallies, right, mine) {
  const totals = tallies.map((counts) => counts.reduce((sum, n) => sum + n, 0));
  const rows = answers.map(({ words }, i) => {
    const rounds = tallies.map((counts, round) => {
      const share = Math.round((100 * counts[i]) / (totals[round] || 1));
      const bar = make("i");
      bar.style.width = `${share}%`;
      const label = tallies.length > 1 ? make("small", {}, `Round ${round + 1}`) : "";
      const figure = make("span", { "data-tally": `${counts[i]}` }, `${counts[i]} (${share}%)`);
      return make("div", { class: "room-bar" }, label, make("span", {}, bar), figure);
    });
    const marks = [i === right ? "✓ " : "", ...inline(words), i === mine ? " (yours)" : ""];
    return make("li", i === right ? { "data-right": "" } : {}, make("p", {}, ...marks), ...rounds);
  });
  return make("ul", { class: "room-tally", "aria-label": "The room's answers" }, ...rows);
}
