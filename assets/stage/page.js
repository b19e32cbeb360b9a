/** Keep the rest of the page in step with the stage: the address, and the numbers under Maths and Code. */
import { write } from "./dom.js";
import { at } from "./wire.js";

/** The settings and the frame. A question brings its own frame.
 * @param {import("./stage.js").Stage} stage @param {import("./types.js").Delivery} delivery */
export function queryOf({ frame, scene }, { query, teaching }) {
  return scene.bar && frame !== scene.bar.start && teaching?.trial?.right !== null
    ? `${query}&at=${frame}`
    : `${query}`;
}

/** Replacing the address causes no rerun, and adds no step to the Back button.
 * @param {import("./stage.js").Stage} stage @param {import("./types.js").Delivery} delivery */
export function writeAddress(stage, delivery) {
  if (delivery.query === null) return;
  if (!location.pathname.endsWith(`/${delivery.lesson}`)) return; // the visitor has just left
  const embedding = [...new URLSearchParams(location.search)].filter(([name]) =>
    name.startsWith("embed"),
  );
  const parts = [
    queryOf(stage, delivery),
    stage.presenter.on && "present=1",
    String(new URLSearchParams(embedding)),
  ];
  const search = `?${parts.filter(Boolean).join("&")}`;
  if (search !== location.search) history.replaceState(history.state, "", search);
}

/** @param {import("./stage.js").Stage} stage */
export function writeLiveNumbers({ frame, scene }) {
  for (const element of document.querySelectorAll("[data-live]")) {
    const name = element.getAttribute("data-live") ?? "";
    const own = { bar: scene.bar?.texts, exact: scene.bar?.exact }[name];
    const text = own ? own[frame] : at(scene.numbers[name]?.text, frame);
    if (text !== undefined) write(element, text);
  }
}

/** @param {MouseEvent} event */
export async function copyCode({ target }) {
  const pressed = /** @type {Element} */ (target).closest("[data-copy]");
  const code = pressed?.nextElementSibling;
  if (!pressed || !code) return;
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    pressed.textContent = "Copied";
    setTimeout(() => (pressed.textContent = "Copy"), 1500);
  } catch {
    pressed.textContent = "Press Ctrl+C"; // a page that is not on HTTPS may not use the clipboard
  }
}
