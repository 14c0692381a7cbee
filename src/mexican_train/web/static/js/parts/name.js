import { html, keyed } from "../lib/dom.js";
import { shortName } from "../lib/names.js";

/** A name that fits this width in bold type of this size. @param {string} name @param {number} width @param {number} size */
export function nameWithin(name, width, size) {
  const makeRuler = () => html("canvas", { "data-family": getComputedStyle(document.body).fontFamily });
  const canvas = /** @type {HTMLCanvasElement} */ (keyed(document.body, "ruler", makeRuler));
  const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ruler.font = `700 ${size}px ${canvas.dataset.family}`;
  return shortName(name, (text) => ruler.measureText(text).width <= width - 1);
}
