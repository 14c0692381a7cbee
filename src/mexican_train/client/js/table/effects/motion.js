// Tiles travel to their place. The page is already drawn; a copy flies over it.

import { slotOf } from "../../board/draw.js";
import { laneOf } from "../../board/lanes.js";
import { all, byId, html, isShown } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { beat } from "../questions.js";

/** @import { MotionEffect, Runners } from "../types.js" */

const GLIDE = "cubic-bezier(.4,0,.45,1)";
const KNOCK_SHOWN_MS = 1800;

const isReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string} selector @param {ParentNode} [within] */
const shown = (selector, within) => all(selector, within).find(isShown);

/** @param {number} seat */
const rackOf = (seat) => shown(".held", laneOf(String(seat)))?.getBoundingClientRect();

const pile = () => shown(".pile")?.getBoundingClientRect();

/** @returns {Runners<MotionEffect>} */
export function motionRunners() {
  /** Where the person's own tiles lay before they were played. @type {Map<string, DOMRect>} */
  const origins = new Map();
  return {
    "note-origins"({ moves }) {
      origins.clear();
      for (const { tile } of moves)
        if (tile && slotOf(tile).isConnected) origins.set(tile, slotOf(tile).getBoundingClientRect());
    },
    "fly-played": ({ move }, { state }) =>
      flyIn(
        shown(`[data-tile="${move.tile}"]`, laneOf(move.train)),
        origins.get(move.tile) ?? rackOf(move.seat),
        beat(state),
      ),
    "fly-drawn"({ tile }, { state }) {
      slotOf(tile).scrollIntoView({ block: "nearest" });
      flyIn(shown(".tile", slotOf(tile)), pile(), beat(state));
    },
    "fly-hub": ({ seat, afterMs }, { state }) =>
      flyIn(shown(".hub .tile, #facts > .tile"), rackOf(seat), beat(state) * 1.3, afterMs),
    "fly-face-down": ({ seat }, { state }) => flyFaceDown(pile(), rackOf(seat), beat(state) * 1.3),
    "roll-marker"({ seat }, { state }) {
      const path = {
        transform: ["translateX(220%)", "translateX(-8%)", "none"],
        opacity: [0, 1, 1],
        offset: [0, 0.8, 1],
      };
      if (!isReduced())
        shown(".signs .icon", laneOf(String(seat)))?.animate(path, {
          duration: beat(state) * 1.7,
          easing: "ease-out",
        });
    },
    "knock-on-table"({ seat }) {
      const lane = laneOf(String(seat));
      const word = html("span", { class: "knocked", "aria-hidden": "true" }, t("Knock!"));
      lane.append(word);
      setTimeout(() => word.remove(), KNOCK_SHOWN_MS);
      const thump = ["none", "translateY(3px)", "none", "translateY(3px)", "none"];
      if (!isReduced()) byId("lanes").animate({ transform: thump }, 380);
    },
  };
}

/** A copy of a tile, above everything and exactly over it. @param {HTMLElement} tile */
export function floatCopy(tile) {
  const [x, y] = middleOf(tile.getBoundingClientRect());
  const { offsetWidth: width, offsetHeight: height } = tile;
  const copy = /** @type {HTMLElement} */ (tile.cloneNode(true));
  delete copy.dataset.tile;
  copy.style.setProperty("--u", `${Math.min(width, height)}px`);
  Object.assign(copy.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px` });
  byId("flying").append(copy);
  return copy;
}

/** @param {DOMRect} box */
const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** @param {DOMRect} from @param {DOMRect} to @param {number} share of the way that is left */
function offset(from, to, share = 1) {
  const [[x, y], [toX, toY]] = [middleOf(from), middleOf(to)];
  return `translate(${(x - toX) * share}px, ${(y - toY) * share}px)`;
}

/** @param {HTMLElement | undefined} tile @param {DOMRect | undefined} from @param {number} duration */
function flyIn(tile, from, duration, delay = 0) {
  if (!tile || !from || isReduced()) return;
  const to = tile.getBoundingClientRect();
  // On the big screen a train lies at an angle.
  const turn =
    (tile.closest("[data-style=star] .lane") && getComputedStyle(tile).getPropertyValue("--turn")) || "0rad";
  const size = Math.min(
    Math.min(from.width, from.height) / Math.min(tile.offsetWidth, tile.offsetHeight),
    1.5,
  );
  const copy = floatCopy(tile);
  copy.style.setProperty("--turn", turn);
  const transform = [
    `${offset(from, to)} rotate(0rad) scale(${size})`,
    `${offset(from, to, 0.3)} rotate(${turn}) scale(1.3)`,
    `translate(0, 0) rotate(${turn}) scale(1)`,
  ];
  copy.animate({ transform }, { duration, delay, easing: GLIDE, fill: "both" }).onfinish = () =>
    copy.remove();
  tile.animate({ opacity: [0, 0] }, duration + delay);
}

/** A tile that somebody else draws stays face down. @param {DOMRect | undefined} from @param {DOMRect | undefined} to @param {number} duration */
function flyFaceDown(from, to, duration) {
  if (!from || !to || isReduced()) return;
  const back = html("span", { class: "tile face-down" });
  const [x, y] = middleOf(to);
  Object.assign(back.style, { left: `${x}px`, top: `${y}px` });
  byId("flying").append(back);
  const transform = [
    `${offset(from, to)} rotate(30deg) scale(1)`,
    `${offset(from, to, 0.4)} rotate(60deg) scale(1.15)`,
    "translate(0, 0) rotate(90deg) scale(0.4)",
  ];
  back.animate({ transform }, { duration, easing: GLIDE, fill: "both" }).onfinish = () => back.remove();
}
