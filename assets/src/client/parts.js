/**
 * Changes to a scene before it is drawn: a step's parts, a transport's handles, a draft, a fade.
 * None of them alters the scene that it is given, which may be in the cache.
 *
 * @typedef {import("../types.js").Scene} Scene
 */

const FADE = 450; // milliseconds that a new layer takes to appear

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
function appearanceOf({ mode, line, marker, textfont, fillcolor }) {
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

/** Keep only the parts that a step shows. See ui/tours/parts.py.
 * @param {Scene} scene @param {import("../tours/types.js").Parts} parts @param {boolean} locked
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
      const names = [...own, ...appearanceOf(trace)];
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

/** Keep the handles whose changes can be answered. A knob that cannot move stays as a plain mark.
 * @param {Scene} scene @param {(control: string) => boolean} canChange @returns {Scene} */
export function onlyHandles(scene, canChange) {
  const marker = { size: 12, color: "black", symbol: "circle-open", line: { width: 2.5 } };
  const works = (/** @type {import("../types.js").Handle} */ handle) =>
    handle.kind === "DragFrame" ||
    canChange(handle.kind === "DragPoints" ? handle.control : (handle.x ?? handle.y ?? ""));
  const panels = scene.panels.map((panel) => {
    const marks = panel.handles.flatMap((handle) =>
      handle.kind === "DragSpot" && !works(handle) && !panel.layout.scene
        ? [
            {
              type: "scatter",
              mode: "markers",
              x: [handle.at[0]],
              y: [handle.at[1]],
              marker,
              meta: {},
            },
          ]
        : [],
    );
    return { ...panel, traces: [...panel.traces, ...marks], handles: panel.handles.filter(works) };
  });
  return { ...scene, panels };
}

/** Put a draft's one frame in place of the whole scene's. If only that frame was worked out, the
 * panels that run along the bar stay as they were.
 * @param {Scene} whole @param {Scene} draft @param {boolean} partial @returns {Scene} */
export function withDraft(whole, draft, partial) {
  const keys = (/** @type {Scene} */ { panels }) => panels.map(({ key }) => key);
  if (!keys(whole).length || !keys(whole).every((key) => keys(draft).includes(key))) return draft;
  const panels = whole.panels.map((old) =>
    partial && old.handles.some(({ kind }) => kind === "DragFrame")
      ? { ...old, stale: true }
      : (draft.panels.find(({ key }) => key === old.key) ?? old),
  );
  return { ...whole, caption: draft.caption, numbers: draft.numbers, panels };
}

/** Let the layers that `before` lacked appear gradually.
 * @param {Scene} scene @param {Scene} before @param {() => void} repaint @returns {Scene} */
export function fadeIn(scene, before, repaint) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return scene;
  const layer = (/** @type {any} */ trace) => trace.legendgroup || trace.name;
  const start = performance.now();
  const share = () => Math.min((performance.now() - start) / FADE, 1);
  const panels = scene.panels.map((panel) => {
    const old = before.panels.find(({ key }) => key === panel.key)?.traces.map(layer);
    const traces = panel.traces.map((trace) => {
      const { opacity = 1 } = trace;
      const fresh = old && layer(trace) && !old.includes(layer(trace));
      return fresh && typeof opacity === "number" && trace.type === "scatter"
        ? { ...trace, opacity: () => opacity * Math.max(share(), 0.01), solidly: opacity }
        : trace;
    });
    return panel.layout.scene ? panel : { ...panel, traces };
  });
  const tick = () => {
    if (share() < 1) requestAnimationFrame(tick);
    repaint();
  };
  requestAnimationFrame(tick);
  return { ...scene, panels };
}
