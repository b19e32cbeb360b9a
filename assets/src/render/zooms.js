/**
 * Zooms and cameras as text for a link: `plane,0,1,-2,2*solid,0.8,0.5`. After a panel's key come
 * the ends of its two axes, or its camera's turn and tilt.
 *
 * @typedef {import("../types.js").ViewState["zooms"]} Zooms
 */

/** @param {Zooms} zooms */
export function writeZooms(zooms) {
  const parts = Object.entries(zooms).map(([key, { ranges, camera }]) => {
    const numbers = ranges?.flat() ?? (camera ? [camera.turn, camera.tilt] : []);
    return [
      key,
      ...numbers.map((number) => String(Number(number.toPrecision(7))).replace("+", "")),
    ];
  });
  return parts.flatMap((part) => (part.length > 1 ? [part.join(",")] : [])).join("*");
}

/** What cannot be read is left out. @param {string} text @returns {Zooms} */
export function readZooms(text) {
  /** @type {Zooms} */
  const zooms = Object.create(null);
  for (const [key, ...rest] of text.split("*").map((part) => part.split(","))) {
    const [a, b, c, d] = rest.map(Number);
    if (!rest.every((number) => Math.abs(Number(number)) < 1e30)) continue;
    if (rest.length === 2) zooms[key] = { axes: "", camera: { turn: a, tilt: b } };
    if (rest.length === 4 && a !== b && c !== d)
      zooms[key] = {
        axes: "",
        ranges: [
          [a, b],
          [c, d],
        ],
      };
  }
  return zooms;
}
