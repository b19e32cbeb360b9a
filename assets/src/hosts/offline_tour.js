/** Play the tour that is written into a self-contained page. See ui/export/document.py. */
import { clamp } from "../dom.js";
import { Player } from "../tours/player.js";
import { Walk } from "../tours/solo_tour.js";

for (const script of document.querySelectorAll("script[data-walk]")) {
  const { outline, steps, wires } = JSON.parse(script.textContent ?? "");
  const plotly = Promise.resolve(/** @type {any} */ (window).Plotly);
  const parent = /** @type {HTMLElement} */ (script.parentElement);
  const player = new Player(parent, plotly, false, outline.title);
  const walk = new Walk(player, outline, async (number) => ({ ...steps[number - 1], wires }));
  const follow = () => walk.go(clamp(parseInt(location.hash.slice(1)) || 1, 1, walk.count));
  walk.onMove = (number) => void (location.hash = String(number > walk.count ? 1 : number));
  addEventListener("hashchange", follow);
  follow();
}
