/**
 * Pointing at a marker, or tapping it, says which row it is. See ui/workbench/pointing.py.
 *
 * @typedef {import("./panel.js").Panel} Panel
 */
import { make } from "../dom.js";

const REACH = 14; // pixels

/** @param {Panel} panel @param {number} u @param {number} v */
function nearest({ spec, axes }, u, v) {
  let best = null;
  for (const { x, y, meta } of spec.traces) {
    for (let i = 0; axes && i < (meta?.rows?.length ?? 0); i++) {
      const [left, top] = [axes.x(x[i]), axes.y(y[i])];
      const away = Math.hypot(left - u, top - v);
      if (away < (best?.away ?? REACH)) best = { away, left, top, name: meta.rows[i] };
    }
  }
  return best;
}

/** @param {Panel} panel */
export function watchNames(panel) {
  const tip = make("div", { class: "stage-name" });
  const hide = () => tip.remove();
  const point = (/** @type {PointerEvent} */ event) => {
    const [u, v] = panel.place(event);
    const found = nearest(panel, u, v);
    if (!found) return hide();
    const along = (100 * found.left) / panel.size[0];
    tip.textContent = found.name;
    tip.style.cssText = `left: ${found.left}px; top: ${found.top}px`;
    tip.style.translate = `-${along}% ${found.top < 40 ? "14px" : "calc(-100% - 8px)"}`;
    panel.picture.append(tip);
    addEventListener("pointerdown", hide, { capture: true, once: true });
  };
  panel.picture.addEventListener("pointermove", point);
  panel.picture.addEventListener("pointerdown", point);
  panel.picture.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") hide();
  });
}
