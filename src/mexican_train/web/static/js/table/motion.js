// Tiles travel to their place. The page is already drawn; a copy flies over it.
import { all, byId, html, isShown } from "../dom.js";
import { settings } from "../settings.js";

const FLIGHT_MS = { slow: 900, normal: 480, fast: 220 };
const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

/** How long a person at this pace needs to follow one move. */
export const beat = () => FLIGHT_MS[settings.pace];

/** A copy of a tile, above everything and exactly over it. @param {Element} tile */
export function floatCopy(tile) {
  const box = tile.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (tile.cloneNode(true));
  copy.style.setProperty("--u", `${Math.min(box.width, box.height)}px`);
  Object.assign(copy.style, { left: `${box.left}px`, top: `${box.top}px` });
  byId("flying").append(copy);
  return copy;
}

/** @param {DOMRect} from @param {DOMRect} to */
const offset = (from, to) =>
  `translate(${from.x + from.width / 2 - to.x - to.width / 2}px, ${from.y + from.height / 2 - to.y - to.height / 2}px)`;

/** @param {Element | undefined} tile @param {DOMRect} from */
export function flyIn(tile, from) {
  if (!tile || REDUCED.matches || !isShown(tile)) return;
  const copy = floatCopy(tile);
  const path = [
    { transform: `${offset(from, tile.getBoundingClientRect())} scale(1.2)` },
    { transform: "none" },
  ];
  copy.animate(path, { duration: beat(), easing: "cubic-bezier(.3,.1,.2,1)" }).onfinish = () => copy.remove();
  tile.animate({ opacity: [0, 0] }, beat());
}

/** A tile that somebody else draws stays face down. @param {Element} owner */
export function flyFaceDown(owner) {
  const boneyard = all("#boneyard")[0];
  if (REDUCED.matches || !boneyard || !isShown(owner)) return;
  const to = owner.getBoundingClientRect();
  const back = html("span", { class: "tile face-down" });
  Object.assign(back.style, { left: `${to.left + to.width / 4}px`, top: `${to.top + to.height / 4}px` });
  byId("flying").append(back);
  const path = { transform: [offset(boneyard.getBoundingClientRect(), to), "none"], opacity: [1, 1, 1, 0] };
  back.animate(path, { duration: beat() * 1.3, easing: "ease-out" }).onfinish = () => back.remove();
}

/** @param {Element} node */
export function shake(node) {
  if (!REDUCED.matches) node.animate({ translate: ["0 0", "0 3px", "0 0", "0 3px", "0 0"] }, 380);
}
