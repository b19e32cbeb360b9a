/** What every Streamlit component that has a stage begins with. */
import { defineInPlace } from "../questions/definitions.js";
import { make } from "../dom.js";
import { copyCode } from "../client/address.js";
import { loadPlotly } from "../render/plotly.js";
import { saveProgram } from "./programs.js";

/** @param {string} name */
export function loadStyles(name) {
  const styles = make("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href });
  document.head.append(styles);
  return new Promise((resolve) => (styles.onload = resolve));
}

export const ready = Promise.all([loadPlotly(), loadStyles("stage.css")]);
document.addEventListener("click", copyCode);
document.addEventListener("click", saveProgram);
document.addEventListener("click", defineInPlace, true);

/** The `show` and `hide` that ui/shell/component.py calls.
 * @param {(component: any, plotly: any) => {update: (component: any) => void, remove: () => void}} start */
export function mounting(start) {
  /** @type {WeakMap<HTMLElement, ReturnType<start>>} */
  const mounted = new WeakMap();
  return {
    /** @param {{parentElement: HTMLElement}} component */
    async show(component) {
      const [plotly] = await ready;
      const { parentElement } = component;
      if (!parentElement.isConnected) return;
      if (!mounted.has(parentElement)) mounted.set(parentElement, start(component, plotly));
      mounted.get(parentElement)?.update(component);
    },
    /** @param {{parentElement: HTMLElement}} component */
    async hide({ parentElement }) {
      await ready;
      mounted.get(parentElement)?.remove();
      mounted.delete(parentElement);
    },
  };
}
