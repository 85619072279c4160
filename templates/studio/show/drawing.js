// Paints a page as the PDF does: the same boxes, pictures and runs of text, in the same fonts.
import { svg } from "../dom.js";
/** @import { Drawing, Rect } from "../types.js" */

/** @type {Set<string>} */
const loaded = new Set();

/** @param {string} asset */
function family(asset) {
  if (!loaded.has(asset)) document.fonts.add(new FontFace(`face${asset}`, `url("asset/${asset}")`, { display: "block" }));
  loaded.add(asset);
  return `face${asset}`;
}

/** @param {Rect} at in hundredths of a point */
function area([x, y, width, height]) {
  return { x: x / 100, y: y / 100, width: width / 100, height: height / 100 };
}

/** @param {Drawing["texts"][0]} text */
function run({ at, text, color, font, bold, italic }) {
  const { x, y, width, height: size } = area(at);
  const slant = 0.2;
  return svg("text", {
    x, y, fill: color, "font-size": size, "font-family": family(font), textLength: width,
    stroke: bold && color, "stroke-width": bold && size / 32, transform: italic && `matrix(1 0 ${-slant} 1 ${y * slant} 0)`,
  }, text);
}

/** @param {Drawing} drawing */
export function paint({ width, height, boxes, pictures, texts }) {
  return svg("svg", { viewBox: `0 0 ${width / 100} ${height / 100}`, "aria-hidden": true },
    boxes.map(({ at, color, radius, outline }) =>
      svg("rect", { ...area(at), rx: radius && radius / 100, fill: outline ? "none" : color, stroke: outline ? color : undefined, "stroke-width": outline && outline / 100 })),
    pictures.map(({ at, asset }) => svg("image", { ...area(at), href: `asset/${asset}`, preserveAspectRatio: "none" })),
    texts.map(run));
}
