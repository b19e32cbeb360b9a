/**
 * How far the learner has come in each tour. It is kept in their browser alone.
 *
 * @typedef {{step: number, steps: number, done: boolean}} Reached
 * @typedef {{format: 1, tours: Record<string, Reached>, last?: string, path?: string}} Progress
 */
import { saveItem, loadItem } from "../client/storage.js";

/** @returns {Progress} */
export function loadProgress() {
  const kept = loadItem("progress");
  return kept?.format === 1 && kept.tours ? kept : { format: 1, tours: {} };
}

/** @param {string} name @param {string} path @param {number} step @param {number} steps */
export function noteStep(name, path, step, steps) {
  const { tours } = loadProgress();
  tours[name] = { step, steps, done: Boolean(tours[name]?.done) || step === steps };
  saveItem("progress", { format: 1, tours, last: name, path });
}
