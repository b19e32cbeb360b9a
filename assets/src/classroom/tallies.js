/** The room's answers: as bars, and as a file. */
import { csvFile } from "../render/csv.js";
import { make } from "../dom.js";
import { inline } from "../questions/words.js";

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

/** A row for each answer, or for each that was placed. It names no phone.
 * @param {import("./types.js").Kept} kept */
export function talliesFile({ polls, reached }) {
  const header = ["step", "question", "round", "answer", "right", "votes", "x", "y", "x2", "y2"];
  /** @type {import("../render/csv.js").Row[]} */
  const rows = Object.entries(polls).flatMap(
    ([step, { question, answers, right, place, rounds }]) =>
      rounds.flatMap((round, i) => {
        const [votes, first] = [Object.values(round), [Number(step), question, i + 1]];
        if (place)
          return votes.map((vote) => [
            ...first,
            place,
            "",
            1,
            ...(place === "x" ? [vote[0]] : vote),
          ]);
        const mark = (/** @type {string} */ text) => right && (text === right ? "yes" : "no");
        return answers.map((text, k) => [
          ...first,
          text,
          mark(text),
          votes.filter((v) => v === k).length,
        ]);
      }),
  );
  for (const [step, phones] of Object.entries(reached))
    rows.push([Number(step), "A task", 1, "Reached the goal", "", phones.length]);
  rows.sort((a, b) => Number(a[0]) - Number(b[0]));
  return csvFile([header, ...rows.map((row) => header.map((_, j) => row[j]))]);
}
