/** Keep the rest of the page in step with the stage: the address, and the numbers under Maths and Code. */
import { write } from "../dom.js";
import { writeLooks } from "../render/looks.js";
import { at } from "./decode.js";

/** The settings, the frame and the zoom. A question brings its own frame.
 * @param {import("../render/stage.js").Stage} stage @param {import("../types.js").Delivery} delivery */
export function queryOf({ frame, scene, memory }, { query, teaching }) {
  const moved = scene.bar && frame !== scene.bar.start && teaching?.trial?.right !== null;
  const look = writeLooks(memory.looks);
  return [query, moved && `at=${frame}`, look && `look=${look}`].filter(Boolean).join("&");
}

/** Replacing the address causes no rerun, and adds no step to the Back button. It says whether
 * the address is this stage's to write.
 * @param {import("../render/stage.js").Stage} stage @param {import("../types.js").Delivery} delivery */
export function writeAddress(stage, delivery) {
  if (delivery.query === null) return false;
  // The visitor may have just left.
  if (!location.pathname.endsWith(`/${delivery.lesson}`)) return false;
  if (new URLSearchParams(location.search).has("tour")) return false;
  const passing = [...new URLSearchParams(location.search)].filter(([name]) =>
    /^(embed|path$)/.test(name),
  );
  const parts = [
    queryOf(stage, delivery),
    stage.presenter.on && "present=1",
    String(new URLSearchParams(passing)),
  ];
  const search = `?${parts.filter(Boolean).join("&")}`;
  if (search !== location.search) history.replaceState(history.state, "", search);
  return true;
}

/** @param {import("../render/stage.js").Stage} stage @param {ParentNode} [within] */
export function writeLiveNumbers({ frame, scene }, within = document) {
  for (const element of within.querySelectorAll("[data-live]")) {
    const name = element.getAttribute("data-live") ?? "";
    const own = { bar: scene.bar?.texts, exact: scene.bar?.exact }[name];
    const text = own ? own[frame] : at(scene.numbers[name]?.text, frame);
    if (text !== undefined) write(element, text);
  }
}

/** @param {MouseEvent} event */
export function copyCode({ target }) {
  const pressed = /** @type {Element} */ (target).closest("[data-copy]");
  const code = pressed?.nextElementSibling;
  if (!pressed || !code) return;
  getSelection()?.selectAllChildren(code);
  // Over plain http, which is how a class sees us, there is no `navigator.clipboard`.
  const copied = document.execCommand("copy");
  pressed.textContent = copied ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (pressed.textContent = "Copy"), 2500);
}
