/** What the browser keeps: from visit to visit, or for one tab. Its storage may be full or forbidden. */

/** @param {boolean} tab */
const storage = (tab) => (tab ? sessionStorage : localStorage);

/** @param {string} name @returns {any} */
export function loadItem(name, { tab = false } = {}) {
  try {
    return JSON.parse(storage(tab).getItem(`chalkplot ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Save a value, or with null remove it. Say whether that worked.
 * @param {string} name @param {unknown} value */
export function saveItem(name, value, { tab = false } = {}) {
  try {
    if (value === null) storage(tab).removeItem(`chalkplot ${name}`);
    else storage(tab).setItem(`chalkplot ${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Load all that is kept under names that begin so, each with the rest of its name.
 * @param {string} start @returns {[string, any][]} */
export function loadItems(start) {
  try {
    const names = Object.keys(localStorage).filter((key) => key.startsWith(`chalkplot ${start}`));
    return names
      .map((key) => key.slice(`chalkplot ${start}`.length))
      .map((rest) => [rest, loadItem(start + rest)]);
  } catch {
    return [];
  }
}
