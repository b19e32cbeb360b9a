/**
 * A lesson's undo stack. It is plain data, so the tab can store it.
 *
 * @typedef {import("../types.js").Work} Work
 * @typedef {{earlier: {label: string, work: Work}[], undone: Work | null}} History
 */

export const MY_SETTINGS = "Back to my settings";
const MAX_UNDOS = 20;

/** @returns {History} */
export const emptyHistory = () => ({ earlier: [], undone: null });

/** Keep work that is about to be replaced.
 * @param {History} history @param {string} label For the button that brings it back. @param {Work} work */
export function setAside(history, label, work) {
  history.earlier = [...history.earlier, { label, work }].slice(-MAX_UNDOS);
  history.undone = null;
}

/** Give the work to go back to. @param {History} history @param {Work | null} present What Redo will bring. */
export function undo(history, present) {
  const last = history.earlier.pop();
  if (last) history.undone = present;
  return last?.work;
}

/** @param {History} history @param {Work} present */
export function redo(history, present) {
  const { undone } = history;
  if (undone) setAside(history, "Undo", present);
  return undone;
}

/** Name the way back from a change that loses other work, or give null if it loses none.
 * @param {import("../types.js").Control} control @param {any} value @param {Work} present */
export function undoLabel({ name, kind, label, resets, ...control }, value, { link, changes }) {
  const has = (/** @type {object} */ edits) => Object.keys(edits).length > 0;
  if (kind === "Points")
    return has(changes[name] ?? control.value) && !has(value) ? "Bring my points back" : null;
  if (kind === "Number" || kind === "Scale") return null;
  const texts = new URLSearchParams(link);
  const loses = resets.some((other) => texts.has(other) || other in changes);
  return loses ? `Undo the change of “${label}”` : null;
}
