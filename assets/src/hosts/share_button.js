/** The Share button alone, as a Streamlit component for a page that is not a lesson. */
import { button, make } from "../dom.js";
import { shareLink } from "./share.js";

export class ShareButton {
  /** @param {import("./component.js").Component} component */
  constructor({ data, parentElement }) {
    /** @type {import("./share.js").Shared} */
    this.shared = data;
    /** @type {HTMLElement} */
    this.root = make("div", { class: "stage" });
    this.root.append(button("Share", () => shareLink(this.root, this.shared), "Share"));
    parentElement.append(this.root);
  }

  /** @param {import("./component.js").Component} component */
  update({ data }) {
    this.shared = data;
  }

  remove() {
    this.root.remove();
  }
}
