/**
 * Picture A, which was pinned, beside the present picture B.
 *
 * @typedef {import("../types.js").Scene} Scene
 * @typedef {import("../types.js").Spec} Spec
 * @typedef {NonNullable<import("../types.js").ViewState["pin"]>} Pin
 */
import { at } from "../client/decode.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Read a number as ui/numbers.py writes it. @param {string} text */
function numberIn(text) {
  const plain = text
    .replace("×10", "e")
    .replace(/[−⁻]/g, "-")
    .replace(/,(?=\d{3})|[%°]$/g, "");
  return Number(
    [...plain].map((c) => (RAISED.includes(c) ? RAISED.indexOf(c) : c)).join("") || NaN,
  );
}

/** How a readout has changed. @param {string | undefined} a @param {string} b */
export function difference(a, b) {
  if (a === undefined) return "not in A";
  const change = numberIn(b) - numberIn(a);
  if (a === b || Number.isNaN(change)) return a === b ? "as in A" : `A: ${a}`;
  const decimals = Math.max(...[a, b].map((text) => text.match(/\.(\d+)/)?.[1].length ?? 0));
  const size = `${a}${b}`.includes("×")
    ? Math.abs(change).toPrecision(2)
    : Math.abs(change).toFixed(decimals);
  return `A: ${a}, ${change < 0 ? "−" : "+"}${size}${b.endsWith("%") ? " points" : ""}`;
}

/** An axis that holds both, unless they measure different things. @param {Spec} own @param {Spec} other @returns {Spec} */
function shared(own, other) {
  if (!own?.range || own.title.text !== other?.title.text || own.type !== other.type) return own;
  const ends = [...own.range, ...other.range];
  const range = [Math.min(...ends), Math.max(...ends)];
  const span = (/** @type {Spec} */ { range: [low, high] }) => Math.abs(high - low);
  const ticks = own.type === "log" && span(other) > span(own) ? other : own;
  return { ...ticks, range: own.range[0] < own.range[1] ? range : range.reverse() };
}

/** @param {Spec} own @param {Spec} other @returns {Spec} */
function sameAxes(own, other) {
  if (own.scene) return { scene: sameAxes(own.scene, other.scene ?? {}) };
  return Object.fromEntries(
    Object.entries(own).map(([name, part]) => [name, shared(part, other[name])]),
  );
}

/** The two panels to show in place of a scene's own. @param {Pin} pin @param {Scene} scene */
export function sideBySide(pin, scene) {
  const [a, b] = [pin.scene, scene].map(
    ({ panels }) => panels.find((panel) => panel.key === pin.key) ?? panels[0],
  );
  const { bar } = pin.scene;
  const place = bar ? `, at ${bar.label} = ${bar.texts[pin.frame]}` : "";
  const traces = a.traces
    .map((trace) => at(trace, pin.frame))
    .map((trace) => ({ ...trace, customdata: undefined, meta: trace.meta ?? {} }));
  return [
    {
      ...a,
      key: "pinned",
      zoomOf: a.key === b.key ? a.key : undefined,
      title: `A${place}`,
      layout: sameAxes(a.layout, b.layout),
      traces,
      handles: [],
    },
    { ...b, title: `B: ${b.title}`, layout: sameAxes(b.layout, a.layout) },
  ];
}
