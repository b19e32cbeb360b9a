/** Show each scene that is written into a self-contained page. See ui/export.py. */
import { Reports } from "./reports.js";
import { Stage } from "./stage.js";
import { readScene } from "./wire.js";

for (const script of document.querySelectorAll("script[data-scene]")) {
  const plotly = /** @type {any} */ (window).Plotly;
  const stage = new Stage(/** @type {HTMLElement} */ (script.parentElement), plotly, new Reports(() => {}), () => {});
  stage.show(readScene(script.textContent ?? ""), "", { place: null, looks: {} });
}
