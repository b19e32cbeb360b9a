import { at } from "../client/decode.js";
import { write } from "../dom.js";

/** Fill each element marked `data-live` with its number in the frame on show.
 * @param {import("./stage.js").Stage} stage @param {ParentNode} [within] */
export function writeLiveNumbers({ frame, scene }, within = document) {
  for (const element of within.querySelectorAll("[data-live]")) {
    const name = element.getAttribute("data-live") ?? "";
    const own = { bar: scene.bar?.texts, exact: scene.bar?.exact }[name];
    const text = own ? own[frame] : at(scene.numbers[name]?.text, frame);
    if (text !== undefined) write(element, text);
  }
}
