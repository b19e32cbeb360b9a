/** The table under the stage. It is filled in only while it is open. */
import { make, write } from "../dom.js";
import { at } from "../client/decode.js";

export class Listing {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.title = make("summary");
    this.table = make("table");
    this.element = make(
      "details",
      { class: "stage-listing" },
      this.title,
      make("div", { tabindex: "0" }, this.table),
    );
    this.element.addEventListener("toggle", () => this.draw());
  }

  draw() {
    const {
      scene: { listing },
      frame,
    } = this.stage;
    this.element.hidden = !listing;
    if (!listing) return;
    write(this.title, listing.title);
    if (!this.element.open) return;
    const columns = Object.values(listing.columns).map(([values, decimals]) => ({
      values: at(values, frame),
      decimals,
    }));
    const order = listing.order && at(listing.columns[listing.order][0], frame);
    const rows = Array.from(columns[0].values, (_, i) => i).sort((i, j) =>
      order ? order[j] - order[i] : 0,
    );
    const text = (/** @type {number | string} */ value, /** @type {number} */ decimals) =>
      typeof value === "string"
        ? value
        : value
            .toFixed(decimals)
            .replace(/^-(?=[0.]*$)/, "")
            .replace("-", "−");
    this.table.replaceChildren(
      make(
        "thead",
        {},
        make("tr", {}, ...Object.keys(listing.columns).map((name) => make("th", {}, name))),
      ),
      make(
        "tbody",
        {},
        ...rows.map((i) =>
          make("tr", {}, ...columns.map((c) => make("td", {}, text(c.values[i], c.decimals)))),
        ),
      ),
    );
  }
}
