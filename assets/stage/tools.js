/** The switch between moving, adding and removing points. */
import { button, make } from "./dom.js";
import { swatch } from "./paint.js";

export class Tools {
  constructor() {
    /** A number adds a point of that class. @type {"move" | "remove" | number} */
    this.chosen = "move";
    this.element = make("div", {
      class: "stage-tools",
      role: "group",
      "aria-label": "What a press on the picture does",
    });
    this.shown = "";
  }

  /** @param {import("./types.js").Scene} scene @param {import("./theme.js").Theme} theme */
  show(scene, theme) {
    const classes =
      scene.panels.flatMap((panel) => panel.handles).find((h) => h.kind === "DragPoints")
        ?.classes ?? [];
    const wanted = JSON.stringify([classes, theme.dark]);
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.element.hidden = !classes.length;
    if (typeof this.chosen === "number" && this.chosen >= classes.length) this.chosen = "move";
    const adders = classes.map(([name, style], kind) => {
      const sample = swatch({ mode: "markers", marker: { ...style, line: { width: 0 } } }, theme);
      return this.tool(kind, name ? `Add a point to ${name}` : "Add a point", "Add", sample);
    });
    this.element.replaceChildren(
      this.tool("move", "Move points", "Move"),
      ...adders,
      this.tool("remove", "Remove points", "Remove"),
    );
  }

  /** @param {Tools["chosen"]} tool @param {string} label @param {(Node | string)[]} face */
  tool(tool, label, ...face) {
    const element = button(
      label,
      () => {
        this.chosen = tool;
        for (const other of this.element.children)
          other.setAttribute("aria-pressed", String(other === element));
      },
      ...face,
    );
    element.setAttribute("aria-pressed", String(tool === this.chosen));
    return element;
  }
}
