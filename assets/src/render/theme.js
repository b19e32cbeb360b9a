/** A shade for each colour name of ui/figures/palette.py: first on light paper, then on dark. */
const SHADES = {
  black: ["#1b2430", "#e8ecf1"],
  white: ["#ffffff", "#141920"],
  grey: ["#6e7987", "#98a3b1"],
  silver: ["#b4bdc9", "#566170"],
  whitesmoke: ["#edf0f4", "#232b36"],
  blue: ["#0b6bb5", "#5cb3f0"],
  orange: ["#d97800", "#f5a63c"],
  green: ["#00906a", "#3cc79d"],
  purple: ["#8a4bb8", "#c79bf0"],
  red: ["#c9283e", "#ff7080"],
  teal: ["#1498a8", "#57d4e0"],
  brown: ["#82552e", "#c29467"],
  pink: ["#d46fa5", "#f3a6cf"],
  olive: ["#85860d", "#cdce52"],
};

export class Theme {
  /** Follow the colour of the text around an element. @param {Element} element */
  constructor(element) {
    const style = getComputedStyle(element);
    this.dark = Number(style.color.match(/[\d.]+/)?.[0]) > 128;
    this.font = style.fontFamily;
  }

  /** @param {string} name */
  shade(name) {
    return SHADES[/** @type {keyof SHADES} */ (name)]?.[Number(this.dark)] ?? name;
  }

  /** @param {string} name @returns {number[]} Red, green and blue, from 0 to 255. */
  channels(name) {
    return [1, 3, 5].map((i) => parseInt(this.shade(name).slice(i, i + 2), 16));
  }
}
