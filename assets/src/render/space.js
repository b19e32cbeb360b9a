/**
 * A 3-D picture, flattened onto the canvas. This keeps up with the bar where WebGL without a
 * graphics card does not. It draws Plotly's scatter3d and surface traces.
 *
 * @typedef {import("../types.js").Spec} Spec
 * @typedef {import("./theme.js").Theme} Theme
 * @typedef {import("./paint.js").Pen} Pen
 * @typedef {{turn: number, tilt: number}} Camera In radians: around the z axis, and above the floor.
 * @typedef {{depth: number, draw: (pen: Pen) => void}} Piece
 */
import { blend, paint } from "./paint.js";

const PIXELS = { x: (/** @type {number} */ x) => x, y: (/** @type {number} */ y) => y };

/** @param {Spec} scene @returns {Camera} */
export function firstCamera({ camera: { eye } }) {
  return { turn: Math.atan2(eye.y, eye.x), tilt: Math.atan2(eye.z, Math.hypot(eye.x, eye.y)) };
}

/** Round numbers along an axis. @param {Spec} axis */
function ticks({ range: [low, high] }) {
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power >= rough) ?? 10);
  const all = Array.from({ length: 6 }, (_, i) => (Math.ceil(low / step) + i) * step);
  return all.filter((value) => value <= high).map((value) => Number(value.toPrecision(10)));
}

export class Space {
  /** @param {Spec} scene @param {Camera} camera @param {number} width @param {number} height */
  constructor(scene, { turn, tilt }, width, height) {
    this.axes = [scene.xaxis, scene.yaxis, scene.zaxis];
    /** @type {number[]} */
    this.sides = [..."xyz"].map((name) => scene.aspectratio[name]);
    const [c, s, ct, st] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
    this.rows = [
      [-s, c, 0],
      [c * st, s * st, -ct],
      [c * ct, s * ct, st],
    ]; // right, down, nearer
    const [across, up] = this.rows.map((row) =>
      row.reduce((sum, part, j) => sum + Math.abs(part) * this.sides[j], 0),
    );
    this.scale = Math.min((width - 110) / across, (height - 50) / up);
    this.centre = [width / 2 + 8, height / 2 - 14];
  }

  /** Pixels and nearness, or NaN outside the box. @param {number[]} point */
  project(point, spare = 0.02) {
    const shares = this.axes.map(
      ({ range: [low, high] }, j) => (point[j] - low) / (high - low) - 0.5,
    );
    if (!shares.every((share) => Math.abs(share) <= 0.5 + spare)) return [NaN, NaN, NaN];
    const [x, y, z] = shares.map((share, j) => share * this.sides[j]);
    const [right, down, near] = this.rows.map((row) => row[0] * x + row[1] * y + row[2] * z);
    return [this.centre[0] + this.scale * right, this.centre[1] + this.scale * down, near];
  }

  /** The three far walls, and the ticks and titles. @param {Pen} pen @param {Theme} theme */
  walls(pen, theme) {
    const far = this.axes.map(({ range }, j) => range[Number(this.rows[2][j] < 0)]);
    const near = this.axes.map(({ range }, j) => range[Number(this.rows[2][j] >= 0)]);
    const stroke = (/** @type {number[][]} */ ends, /** @type {string} */ color) => {
      const [a, b] = ends.map((end) => this.project(end));
      paint(
        pen,
        {
          mode: "lines",
          x: [a[0], b[0]],
          y: [a[1], b[1]],
          line: { color, width: 1, dash: "solid" },
        },
        PIXELS,
        theme,
      );
    };
    const floor = this.axes[2].range[0];
    const sides = [
      [near[0], far[1], floor],
      [far[0], near[1], floor],
    ].sort((a, b) => this.project(a)[0] - this.project(b)[0]);
    const edges = [[0, near[1], floor], [near[0], 0, floor], sides[0]]; // where each axis is labelled
    this.axes.forEach((axis, j) => {
      const [a, b] = axis.range.map((/** @type {number} */ end) =>
        this.project(edges[j].with(j, end)),
      );
      const away = Math.sign((a[0] + b[0]) / 2 - this.centre[0]) * (b[1] - a[1]) || 1;
      const length = Math.hypot(b[0] - a[0], b[1] - a[1]) * Math.sign(away) || 1;
      const out = [(b[1] - a[1]) / length, (a[0] - b[0]) / length];
      const write = (
        /** @type {number[]} */ [x, y],
        /** @type {string} */ text,
        /** @type {number} */ gap,
        color = "grey",
      ) => {
        const textfont = { color, size: color === "grey" ? 11 : 13 };
        paint(
          pen,
          {
            mode: "text",
            x: [x + gap * out[0]],
            y: [y + gap * out[1]],
            text,
            textposition: "middle center",
            textfont,
          },
          PIXELS,
          theme,
        );
      };
      for (const value of ticks(axis)) {
        for (const k of [0, 1, 2])
          if (k !== j)
            stroke([far.with(j, value), far.with(j, value).with(k, near[k])], "whitesmoke");
        if (Math.abs(length) > 60)
          write(this.project(edges[j].with(j, value)), String(value).replace("-", "−"), 15);
      }
      for (const edge of [edges[j], far])
        stroke(
          axis.range.map((/** @type {number} */ end) => edge.with(j, end)),
          "silver",
        );
      const title = axis.title.text.slice(0, 30);
      if (j === 2) write([Math.max(b[0], 3.6 * title.length), b[1] - 14], title, 0, "black");
      else
        write(
          [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
          title,
          34 + 2.5 * title.length * Math.abs(out[0]),
          "black",
        );
    });
  }

  /** A surface's corners, in the scene's own units. @param {Spec} trace @returns {number[][][]} */
  static corners({ x, y, z }) {
    return z.map((/** @type {number[]} */ row, /** @type {number} */ i) =>
      Array.from(row, (height, j) => [x[i][j], y[i][j], height]),
    );
  }

  /** @param {Spec} trace @param {Theme} theme @returns {Piece[]} */
  patches(trace, theme) {
    const corners = Space.corners(trace);
    const flat = corners.map((row) => row.map((corner) => this.project(corner)));
    const stops = trace.colorscale.map((/** @type {[number, string]} */ [, name]) =>
      theme.channels(name),
    );
    const [low, high] = this.axes[2].range;
    return flat.slice(1).flatMap((row, i) =>
      row.slice(1).map((corner, j) => {
        const quad = [flat[i][j], flat[i][j + 1], corner, row[j]];
        const fill = `rgb(${blend(stops, (corners[i][j][2] - low) / (high - low))})`;
        const draw = (/** @type {Pen} */ pen) => {
          Object.assign(pen, {
            fillStyle: fill,
            strokeStyle: theme.shade("silver"),
            lineWidth: 0.4,
            globalAlpha: trace.opacity,
          });
          pen.beginPath();
          for (const [x, y] of quad) pen.lineTo(x, y);
          pen.closePath();
          pen.fill();
          pen.stroke();
        };
        return { depth: quad.reduce((sum, [, , depth]) => sum + depth / 4, 0), draw };
      }),
    );
  }

  /** Surfaces and markers hide what is behind them. Lines and labels stay in front.
   * @param {Pen} pen @param {Spec[]} traces @param {Theme} theme */
  draw(pen, traces, theme) {
    const pieces = traces.flatMap((trace) => {
      if (trace.type === "surface") return this.patches(trace, theme);
      const places = Array.from(trace.x, (x, i) => this.project([x, trace.y[i], trace.z[i]]));
      const piece = (/** @type {number} */ depth, /** @type {number[][]} */ some) => {
        const flat = { ...trace, x: some.map(([x]) => x), y: some.map(([, y]) => y) };
        return { depth, draw: (/** @type {Pen} */ own) => paint(own, flat, PIXELS, theme) };
      };
      return trace.mode === "markers" && places.length > 1
        ? places.map((place) => piece(place[2], [place]))
        : [piece(9, places)];
    });
    pen.save();
    for (const piece of pieces
      .filter(({ depth }) => !Number.isNaN(depth))
      .sort((a, b) => a.depth - b.depth))
      piece.draw(pen);
    pen.restore();
  }

  /** The corner of a surface that is drawn nearest to a pixel. @param {Spec} trace @param {number} x @param {number} y */
  pick(trace, x, y) {
    const away = (/** @type {number[]} */ [u, v]) => Math.hypot(u - x, v - y);
    const close = Space.corners(trace)
      .flat()
      .filter((corner) => away(this.project(corner)) < 15);
    return close.sort((a, b) => away(this.project(a)) - away(this.project(b)))[0];
  }
}
