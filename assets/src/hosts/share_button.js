/** The Share button alone, as a Streamlit component for a page that is not a lesson. */
import { button, make } from "../dom.js";
import { copyCode } from "../client/address.js";
import { shareLink } from "./share.js";

const sheet = new URL("stage.css", import.meta.url).href;
if (!document.querySelector(`link[href="${sheet}"]`))
  document.head.append(make("link", { rel: "stylesheet", href: sheet }));
document.addEventListener("click", copyCode);

/** @type {WeakMap<HTMLElement, any>} */
const latest = new WeakMap();

/** @param {{data: any, parentElement: HTMLElement}} component */
export function show({ data, parentElement }) {
  if (!latest.has(parentElement)) {
    const root = make("div", { class: "stage" });
    const open = () => {
      const delivery = latest.get(parentElement);
      shareLink(root, new URLSearchParams(delivery.query), delivery, delivery.teaching);
    };
    root.append(button("Share", open, "Share"));
    parentElement.append(root);
  }
  latest.set(parentElement, data);
}

/** @param {{parentElement: HTMLElement}} component */
export function hide({ parentElement }) {
  parentElement.querySelector(".stage")?.remove();
  latest.delete(parentElement);
}
