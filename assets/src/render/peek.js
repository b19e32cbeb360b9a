/**
 * Pointing at a tile shows it large, in place of the field of another panel. See `tiles` in
 * ui/figures/marks.py.
 *
 * @typedef {import("../types.js").Spec} Spec
 * @typedef {import("./panel.js").Panel} Panel
 */
import { at } from "../client/decode.js";

/** @param {Panel} panel */
export const tilesOf = (panel) => panel.spec.traces.find((trace) => trace.meta?.enlarge);

/** @param {Panel} panel @param {number} tile Or -1 for none. */
export function peekAt(panel, tile) {
  const { stage } = panel;
  if ((stage.peek?.tile ?? -1) === tile) return;
  stage.peek = tile < 0 ? null : { panel, tile };
  for (const each of stage.panels.values()) each.paint();
}

/** @param {Panel} panel */
export function watchTiles(panel) {
  const point = (/** @type {PointerEvent} */ event) => {
    const [trace, axes] = [tilesOf(panel), panel.axes];
    if (!trace || !axes) return;
    const [u, v] = panel.place(event);
    const [x, y] = [axes.valueAtX(u), axes.valueAtY(v)];
    peekAt(
      panel,
      trace.meta.tiles.findIndex(
        (/** @type {number[]} */ [l, r, b, t]) => x >= l && x <= r && y >= b && y <= t,
      ),
    );
  };
  panel.picture.addEventListener("pointermove", point);
  panel.picture.addEventListener("pointerdown", point);
  panel.picture.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "mouse" && tilesOf(panel) && peekAt(panel, -1),
  );
}

/** A panel's traces at this frame, changed to show the tile that is pointed at.
 * @param {Panel} panel @param {Spec[]} traces @returns {Spec[]} */
export function peeked(panel, traces) {
  const { peek, frame } = panel.stage;
  const source = peek && tilesOf(peek.panel);
  const box = peek && source?.meta.tiles[peek.tile];
  if (!box) return traces;
  const [l, r, b, t] = box;
  if (peek.panel === panel) {
    return [
      ...traces,
      {
        mode: "lines",
        x: [l, r, r, l, l],
        y: [b, b, t, t, b],
        line: { color: "black", width: 3, dash: "solid" },
      },
    ];
  }
  if (source.meta.enlarge !== panel.spec.key) return traces;
  const { z, meta, ...style } = at(source, frame);
  const rows = z.length / meta.tiles.length;
  const [across, up] = [panel.spec.layout.xaxis.range, panel.spec.layout.yaxis.range];
  const large = {
    ...style,
    z: z.slice(peek.tile * rows, (peek.tile + 1) * rows),
    meta: { tiles: [[...across, ...up]] },
    opacity: 0.7,
  };
  const name = {
    mode: "text",
    x: [across[0]],
    y: [up[1]],
    text: meta.names[peek.tile],
    textposition: "bottom right",
    textfont: { color: "black", size: 15 },
  };
  return [large, ...traces.filter((trace) => trace.mode === "markers"), name];
}
