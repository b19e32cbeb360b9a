/** Show each scene that is written into a self-contained page. See ui/export/document.py. */
import { readLooks } from "../render/looks.js";
import { Reports } from "../client/changes.js";
import { fixed, Stage } from "../render/stage.js";
import { readScene } from "../client/decode.js";

for (const script of document.querySelectorAll("script[data-scene]")) {
  const plotly = /** @type {any} */ (window).Plotly;
  const stage = new Stage(
    /** @type {HTMLElement} */ (script.parentElement),
    plotly,
    new Reports(() => {}),
    () => {},
  );
  const scene = readScene(script.textContent ?? "");
  const { scene: frame, look } = /** @type {HTMLElement} */ (script).dataset;
  /** @type {HTMLElement | null | undefined} */
  const a = script.parentElement?.querySelector("script[data-pinned]");
  const pin = a && {
    scene: readScene(a.textContent ?? ""),
    frame: Number(a.dataset.pinned),
    key: a.dataset.key ?? "",
  };
  scene.panels.forEach(fixed);
  stage.presenter.title.textContent = document.title;
  const place = frame ? { bar: scene.bar?.label ?? "", frame: Number(frame) } : null;
  stage.show(scene, "", { place, looks: readLooks(look ?? ""), pin });
}
