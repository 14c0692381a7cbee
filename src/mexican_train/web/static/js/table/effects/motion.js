// Tiles travel to their place. The page is already drawn; a copy flies over it.
import { all, byId, html, isShown } from "../../lib/dom.js";
import { slotOf } from "../draw/hand.js";
import { laneOf } from "../draw/lanes.js";
import { beat } from "../questions.js";

/** @import { MotionEffect, Runners } from "../types.js" */

const isReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} seat */
const ownerOf = (seat) => laneOf(String(seat)).children[1];

/** @returns {Runners<MotionEffect>} */
export function motionRunners() {
  /** Where each tile that is about to fly came from. @type {Map<string, DOMRect>} */
  const origins = new Map();
  return {
    "note-origins"({ moves }, { state }) {
      origins.clear();
      for (const { seat, tile } of moves.filter((move) => move.tile)) {
        const fromHand = seat === state.view?.you && slotOf(tile).isConnected;
        origins.set(tile, (fromHand ? slotOf(tile) : ownerOf(seat)).getBoundingClientRect());
      }
    },
    "fly-played": ({ move, fromEnd }, { state }) =>
      flyIn(all(".tile", laneOf(move.train)).at(fromEnd), origins.get(move.tile), beat(state)),
    "fly-drawn"({ tile }, { state }) {
      slotOf(tile).scrollIntoView({ block: "nearest" });
      flyIn(slotOf(tile).children[0], byId("boneyard").getBoundingClientRect(), beat(state));
    },
    "fly-face-down": ({ seat }, { state }) => flyFaceDown(ownerOf(seat), beat(state) * 1.3),
    shake({ seat }) {
      if (!isReduced())
        laneOf(String(seat)).animate({ translate: ["0 0", "0 3px", "0 0", "0 3px", "0 0"] }, 380);
    },
  };
}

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

/** @param {Element | undefined} tile @param {DOMRect | undefined} from @param {number} duration */
function flyIn(tile, from, duration) {
  if (!tile || !from || isReduced() || !isShown(tile)) return;
  const copy = floatCopy(tile);
  const path = [
    { transform: `${offset(from, tile.getBoundingClientRect())} scale(1.2)` },
    { transform: "none" },
  ];
  copy.animate(path, { duration, easing: "cubic-bezier(.3,.1,.2,1)" }).onfinish = () => copy.remove();
  tile.animate({ opacity: [0, 0] }, duration);
}

/** A tile that somebody else draws stays face down. @param {Element} owner @param {number} duration */
function flyFaceDown(owner, duration) {
  const boneyard = all("#boneyard")[0];
  if (isReduced() || !boneyard || !isShown(owner)) return;
  const to = owner.getBoundingClientRect();
  const back = html("span", { class: "tile face-down" });
  Object.assign(back.style, { left: `${to.left + to.width / 4}px`, top: `${to.top + to.height / 4}px` });
  byId("flying").append(back);
  const path = { transform: [offset(boneyard.getBoundingClientRect(), to), "none"], opacity: [1, 1, 1, 0] };
  back.animate(path, { duration, easing: "ease-out" }).onfinish = () => back.remove();
}
