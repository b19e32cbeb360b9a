/** What the browser keeps from visit to visit. Its storage may be full or forbidden. */

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`chalkplot ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. It says whether it could. @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(`chalkplot ${name}`);
    else localStorage.setItem(`chalkplot ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** All that is kept under names that begin so, each with the rest of its name.
 * @param {string} start @returns {[string, any][]} */
export function recallAll(start) {
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(`chalkplot ${start}`));
    return names
      .map((key) => key.slice(`chalkplot ${start}`.length))
      .map((rest) => [rest, recall(start + rest)]);
  } catch {
    return [];
  }
}
