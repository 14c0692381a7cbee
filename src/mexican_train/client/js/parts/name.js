import { html, keyed } from "../lib/dom.js";
import { shortName } from "../lib/names.js";

/** Whether a text fits this width in bold type of this size. @param {number} width @param {number} size */
export function fitsWithin(width, size) {
  const makeRuler = () => html("canvas", { "data-family": getComputedStyle(document.body).fontFamily });
  const canvas = /** @type {HTMLCanvasElement} */ (keyed(document.body, "ruler", makeRuler));
  const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ruler.font = `700 ${size}px ${canvas.dataset.family}`;
  return (/** @type {string} */ text) => ruler.measureText(text).width <= width - 1;
}

/** @param {string} name @param {number} width @param {number} size */
export const nameWithin = (name, width, size) => shortName(name, fitsWithin(width, size));
