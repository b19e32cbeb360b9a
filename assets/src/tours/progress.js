/**
 * How far the learner has come in each tour. It is kept in their browser alone.
 *
 * @typedef {{step: number, steps: number, done: boolean}} Reached
 * @typedef {{format: 1, tours: Record<string, Reached>, last?: string, path?: string}} Progress
 */
import { keep, recall } from "../client/storage.js";

/** @returns {Progress} */
export function progress() {
  const kept = recall("progress");
  return kept?.format === 1 && kept.tours ? kept : { format: 1, tours: {} };
}

/** @param {string} name @param {string} path @param {number} step @param {number} steps */
export function noteStep(name, path, step, steps) {
  const { tours } = progress();
  tours[name] = { step, steps, done: Boolean(tours[name]?.done) || step === steps };
  keep("progress", { format: 1, tours, last: name, path });
}
