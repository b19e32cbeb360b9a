/**
 * A scene with only the parts that a step shows. See ui/tours/parts.py.
 *
 * @typedef {import("../types.js").Scene} Scene
 */

/** Rows and columns that are left empty go. If holes remain, the panels stand in one row.
 * @param {Scene["grid"]} grid @param {string[]} keys @returns {Scene["grid"]} */
function closedUp(grid, keys) {
  if (!grid || keys.length < 2) return null;
  const cells = grid.rows.map((row) => row.split(" "));
  const tall = cells.map((row) => row.some((key) => keys.includes(key)));
  const wide = grid.widths.map((_, j) => cells.some((row) => keys.includes(row[j])));
  const left = cells.filter((_, i) => tall[i]).map((row) => row.filter((_, j) => wide[j]));
  if (left.flat().every((key) => key === "." || keys.includes(key))) {
    return {
      rows: left.map((row) => row.join(" ")),
      widths: grid.widths.filter((_, j) => wide[j]),
      heights: grid.heights.filter((_, i) => tall[i]),
    };
  }
  const width = (/** @type {string} */ key) =>
    grid.widths.reduce((sum, w, j) => sum + w * Number(cells.some((row) => row[j] === key)), 0);
  return { rows: [keys.join(" ")], widths: keys.map((key) => width(key) ** 0.6), heights: [1] };
}

/** @param {import("../types.js").Spec} trace */
function looksOf({ mode, line, marker, textfont, fillcolor }) {
  /** @type {Record<string, [string, unknown]>} */
  const kinds = {
    lines: ["line", line?.color],
    "lines+markers": ["arrow", line?.color],
    markers: ["dots", marker?.color],
    text: ["text", textfont?.color],
    none: ["area", fillcolor],
  };
  const [word, colour] = kinds[mode] ?? [];
  return !word ? ["shading"] : typeof colour === "string" ? [colour, `${colour} ${word}`] : [];
}

/** bill_depth_mm reads better as bill depth, and a standardised axis is in no millimetres.
 * @param {import("../types.js").Spec} axis */
function inWords(axis) {
  const text = axis.title.text.replace(/_(mm|g)\b/g, "").replaceAll("_", " ");
  return { ...axis, title: { ...axis.title, text } };
}

/** @param {Scene} scene @param {import("../tours/types.js").Parts} parts @param {boolean} locked
 * @param {boolean} builtIn A table of the teacher's keeps its own names. @returns {Scene} */
export function trimmed(scene, parts, locked, builtIn) {
  const has = (/** @type {string} */ name) => parts.stage.includes(name);
  // Other settings can bring other panels. A picture is better than none.
  const named = scene.panels.filter(({ key }) => key in parts.panels);
  const shown = named.length ? named : scene.panels;
  const panels = shown.map((panel) => {
    const { only, not } = parts.panels[panel.key] ?? { only: null, not: [] };
    const traces = panel.traces.filter((trace) => {
      const own = [trace.legendgroup, trace.name].filter(Boolean);
      const names = [...own, ...looksOf(trace)];
      const wanted = !only || !own.length || names.some((name) => only.includes(name));
      return wanted && !names.some((name) => not.includes(name));
    });
    const handles = panel.handles
      .filter(({ kind }) => !locked && has(kind === "DragFrame" ? "bar" : "drag"))
      .map((h) => (h.kind === "DragPoints" && !has("tools") ? { ...h, classes: [] } : h));
    // It may have shared its names with a neighbour that is now hidden.
    const alone = panel === shown[0] && panel !== scene.panels[0] && panel.layout.yaxis?.ticktext;
    const layout = { ...panel.layout };
    if (alone) layout.yaxis = { ...layout.yaxis, showticklabels: true };
    for (const name of builtIn && layout.xaxis ? ["xaxis", "yaxis"] : [])
      layout[name] = inWords(layout[name]);
    return { ...panel, traces, handles, layout };
  });
  const numbers = Object.entries(scene.numbers).map(([name, number]) => [
    name,
    parts.readouts.includes(name) ? number : { ...number, label: "" },
  ]);
  const keys = panels.map(({ key }) => key);
  return {
    ...scene,
    panels,
    grid: panels.length === scene.panels.length ? scene.grid : closedUp(scene.grid, keys),
    numbers: Object.fromEntries(numbers),
    caption: has("caption") || !panels.length ? scene.caption : "",
    notes: has("notes") ? scene.notes : [],
    listing: has("table") ? scene.listing : null,
  };
}
