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
