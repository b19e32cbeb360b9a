/** Where a panel's axes are on its canvas, and the way between values and pixels. */

/** @param {import("../types.js").Spec} axis @param {number} start @param {number} length */
function scale({ type, range: [low, high] }, start, length) {
  const [log, unit] = [type === "log", length / (high - low)];
  return {
    pixel: (/** @type {number} */ value) =>
      start + ((log ? Math.log10(Math.max(value, 1e-300)) : value) - low) * unit,
    value: (/** @type {number} */ pixel) =>
      log ? 10 ** (low + (pixel - start) / unit) : low + (pixel - start) / unit,
  };
}

export class Axes {
  /** @param {import("../types.js").Spec} drawn Plotly's own record of the layout that it has drawn. */
  constructor({ xaxis, yaxis }) {
    this.left = Number(xaxis._offset);
    this.top = Number(yaxis._offset);
    this.width = Number(xaxis._length);
    this.height = Number(yaxis._length);
    const across = scale(xaxis, this.left, this.width);
    const up = scale(yaxis, this.top + this.height, -this.height);
    this.x = across.pixel;
    this.y = up.pixel;
    this.valueAtX = across.value;
    this.valueAtY = up.value;
  }

  /** @param {number} x @param {number} y @param {number} [spare] */
  holds(x, y, spare = 0) {
    const [dx, dy] = [x - this.left, y - this.top];
    return dx >= -spare && dx <= this.width + spare && dy >= -spare && dy <= this.height + spare;
  }
}
