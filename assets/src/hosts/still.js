/** A scene on a page that is not a lesson, as a Streamlit component. */
import { mount } from "../client/client.js";
import { readScene } from "../client/decode.js";
import { teachersTools } from "../controls/teacher.js";
import { fixedTransport } from "../transports/fixed.js";

/** By page and view. It outlasts the page. @type {Record<string, import("../types.js").ViewState>} */
const viewStates = {};

export class Still {
  /** @param {import("./component.js").Component} component */
  constructor({ parentElement }) {
    this.client = mount(parentElement, fixedTransport);
    this.client.stage.actions.element.append(teachersTools());
  }

  /** @param {import("./component.js").Component} component */
  update({ data: { page, view, scene, digest } }) {
    const { stage } = this.client;
    const viewState = (viewStates[`${page}/${view}`] ??= { place: null, zooms: {} });
    stage.actions.name = `${page}-${view}`;
    if (digest !== stage.digest || viewState !== stage.viewState)
      this.client.showScene(readScene(scene), viewState, digest);
  }

  remove() {
    this.client.remove();
  }
}
