/** A pen that writes SVG. It has just those parts of a canvas's pen that the stage uses. */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

let clips = 0;

export class SvgPen {
  /** @param {Element} group */
  constructor(group) {
    this.group = group;
    this.fillStyle = this.strokeStyle = this.font = this.path = "";
    this.textAlign = this.textBaseline = "";
    this.lineWidth = this.globalAlpha = 1;
    this.imageSmoothingEnabled = true;
    /** @type {number[]} */
    this.dashes = [];
    /** @type {object[]} */
    this.saved = [];
  }

  save() {
    this.saved.push({ ...this });
  }

  restore() {
    Object.assign(this, this.saved.pop());
  }

  beginPath() {
    this.path = "";
  }

  /** @param {number} x @param {number} y */
  moveTo(x, y) {
    this.path += `M${x.toFixed(2)} ${y.toFixed(2)}`;
  }

  /** @param {number} x @param {number} y */
  lineTo(x, y) {
    this.path += `${this.path ? "L" : "M"}${x.toFixed(2)} ${y.toFixed(2)}`;
  }

  /** Always a whole circle. @param {number} x @param {number} y @param {number} r */
  arc(x, y, r) {
    this.moveTo(x - r, y);
    this.path += `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  rect(x, y, width, height) {
    this.path += `M${x} ${y}h${width}v${height}h${-width}z`;
  }

  closePath() {
    this.path += "z";
  }

  clip() {
    const id = `painted${clips++}`;
    const inside = shape("g", { "clip-path": `url(#${id})` });
    this.group.append(shape("clipPath", { id }, shape("path", { d: this.path })), inside);
    this.group = inside;
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.dashes = dashes;
  }

  get outline() {
    const dashes = this.dashes.join(" ") || "none";
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-linejoin": "round",
      "stroke-dasharray": dashes,
    };
  }

  fill(rule = "nonzero") {
    this.group.append(
      shape("path", {
        d: this.path,
        fill: this.fillStyle,
        "fill-rule": rule,
        opacity: this.globalAlpha,
      }),
    );
  }

  stroke() {
    this.group.append(shape("path", { d: this.path, ...this.outline, opacity: this.globalAlpha }));
  }

  /** @param {string} text @param {number} x @param {number} y @param {object} look */
  fillText(text, x, y, look = { fill: this.fillStyle }) {
    if (Number.isNaN(x + y)) return;
    const anchor = { left: "start", right: "end" }[this.textAlign] ?? "middle";
    const dy = { top: "0.8em", bottom: "-0.2em" }[this.textBaseline] ?? "0.3em";
    this.group.append(
      shape(
        "text",
        { x, y, dy, "text-anchor": anchor, style: `font: ${this.font}`, ...look },
        text,
      ),
    );
  }

  /** @param {string} text @param {number} x @param {number} y */
  strokeText(text, x, y) {
    this.fillText(text, x, y, this.outline);
  }

  /** @param {HTMLCanvasElement} image @param {number[]} places The part of the image, and where it goes. */
  drawImage(image, ...places) {
    const [left, top, columns, rows, x, y, width, height] = places;
    const part = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
    part.getContext("2d")?.drawImage(image, -left, -top);
    const style = this.imageSmoothingEnabled ? "" : "image-rendering: pixelated";
    this.group.append(
      shape("image", {
        href: part.toDataURL(),
        x,
        y,
        width,
        height,
        style,
        preserveAspectRatio: "none",
        opacity: this.globalAlpha,
      }),
    );
  }
}
