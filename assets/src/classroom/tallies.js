/** The room's answers: as a file. */
import { csvFile } from "../render/csv.js";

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
