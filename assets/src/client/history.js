/**
 * What the browser knows of a lesson that the server does not: each view's frame, zoom and pin,
 * and the same for work that has been set aside. This module outlives each page.
 *
 * @typedef {import("../types.js").Delivery} Delivery
 * @typedef {import("../types.js").Kept} Kept
 * @typedef {import("../types.js").Memory} Memory
 */
import { readLooks, writeLooks } from "../render/looks.js";

/** By lesson and view. @type {Map<string, Memory>} */
const memories = new Map();
/** By the id of the work. Null if it was set aside before a reload. @type {Map<string, Memory | null>} */
const aside = new Map();

/** @param {string} lesson @param {string} view */
export function memoryOf(lesson, view) {
  const memory = memories.get(`${lesson}/${view}`) ?? { place: null, looks: {} };
  memories.set(`${lesson}/${view}`, memory);
  return memory;
}

/** Call it before the delivery changes anything. @param {Delivery} delivery @param {string} viewBefore */
export function noteWhatIsSetAside({ lesson, teaching }, viewBefore) {
  const undone = teaching?.undone ? [{ id: teaching.undone, view: viewBefore }] : [];
  for (const { id, view } of [...(teaching?.kept.earlier ?? []), ...undone]) {
    const memory = memoryOf(lesson, view);
    if (!aside.has(id)) aside.set(id, { ...memory, looks: structuredClone(memory.looks) });
  }
}

/** @param {Delivery} delivery @param {string} bar */
export function obey({ lesson, view, seek }, bar) {
  if (seek.afresh)
    for (const key of memories.keys()) if (key.startsWith(`${lesson}/`)) memories.delete(key);
  const [memory, recalled] = [memoryOf(lesson, view), aside.get(seek.recall ?? "")];
  if (recalled) Object.assign(memory, { pin: null }, recalled);
  else if (!seek.glide) memory.place = seek.frame === null ? null : { bar, frame: seek.frame };
  if (!recalled && seek.look) memory.looks = readLooks(seek.look);
}

/** The server's list, with the frames and zooms put in. @param {Kept} kept @returns {Kept} */
export function completed({ given, earlier }) {
  const complete = (/** @type {Kept["earlier"][0]} */ work) => {
    const memory = aside.get(work.id);
    return memory
      ? { ...work, frame: memory.place?.frame ?? null, look: writeLooks(memory.looks) }
      : work;
  };
  return { given, earlier: earlier.map(complete) };
}

/** For a reload. The tab's storage may be full or forbidden, and then the address is all there is.
 * @param {string} lesson @param {Kept} kept */
export function store(lesson, kept) {
  try {
    sessionStorage.setItem(
      `chalkplot ${lesson}`,
      JSON.stringify({ address: location.search, kept }),
    );
  } catch {}
}

/** What was stored under this very address. @param {string} lesson @returns {Kept | null} */
export function stored(lesson) {
  try {
    const { address, kept } = JSON.parse(sessionStorage.getItem(`chalkplot ${lesson}`) ?? "");
    if (address !== location.search || !(kept.given || kept.earlier.length)) return null;
    for (const { id } of kept.earlier) if (!aside.has(id)) aside.set(id, null);
    return kept;
  } catch {
    return null;
  }
}
