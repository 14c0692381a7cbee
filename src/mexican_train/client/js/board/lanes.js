// One lane for each train: its owner, the tail of its tiles, the empty slot, and the marker.
import { byId, hasChanged, html, icon, keyed, placeChildren, redraw, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tileName } from "../lib/tiles.js";
import { drawLaid, spoken } from "../parts/tile.js";
import { setSizes } from "./fit.js";
import { tailLength } from "./layout/lanes.js";
import { drawOwner } from "./owner.js";

/** @import { Fit, Room, Train } from "./types.js" */

export const MARKS = ["target", "better", "played"];

/** @param {string} train */
export const laneOf = (train) =>
  keyed(byId("lanes"), train, () =>
    html(
      "button",
      { type: "button", class: "lane", "data-train": train },
      spoken(""),
      html("span", { class: "who", "aria-hidden": "true" }),
      html(
        "span",
        { class: "track", "aria-hidden": "true" },
        html("span", { class: "hidden-count" }),
        html("span", { class: "cars" }),
        html("span", { class: "end" }, html("b")),
        html("span", { class: "signs" }),
      ),
    ),
  );

/** @param {Train[]} trains @param {Fit} fit */
export function drawLanes(trains, { star, lanes }) {
  const nodes = trains.map((train, place) => {
    const lane = laneOf(train.name);
    const spoke = star?.spokes[place];
    if (star && spoke) {
      const { angle, ...lengths } = spoke;
      setSizes(lane, { ...lengths, turn: `${angle}rad` });
      drawLane(train, {
        ...star,
        style: "star",
        who: star.owner.width,
        track: spoke.reach - spoke.start,
      });
    } else if (lanes) {
      const track = place ? lanes.track : lanes.mexicanTrack;
      lane.classList.toggle("whole-row", track > lanes.track);
      drawLane(train, { ...lanes, track });
    }
    return lane;
  });
  placeChildren(byId("lanes"), nodes);
}

/** @param {Train} train @param {Room} room */
function drawLane(train, room) {
  const lane = laneOf(train.name);
  const [words, owner, track] = lane.children;
  if (!hasChanged(words, [train, room])) return;
  drawOwner(owner, train.owner, room);
  const colour = train.owner?.colour ?? "";
  if (lane.dataset.colour !== colour) lane.dataset.colour = colour;
  lane.classList.toggle("to-move", train.toMove);
  lane.classList.toggle("open-double", train.openDouble);
  for (const mark of MARKS) lane.classList.toggle(mark, mark === train.mark);
  setText(words, train.story);

  const [hiddenCount, cars, end, signs] = /** @type {HTMLElement[]} */ ([...track.children]);
  const asks = train.openDouble && room.style !== "tight" && room.style !== "star";
  const { u, font, style } = room;
  // A lane keeps the marker's place free, so that its tiles do not shift. A spoke is too short for that.
  const marker = style === "star" && !train.marker ? 0 : 1.25 * u;
  const slot = style === "snug" ? 1.6 * u : 2.1 * u;
  const after = style === "tight" ? 1.3 * u + 2 : slot + marker + (asks ? font * 3.6 : 0);
  const hidden =
    train.tiles.length - tailLength(train.tiles, room.track - after, u, style === "star" ? u : font * 1.9);
  setText(hiddenCount, hidden ? `+${hidden}` : "");
  const tiles = train.tiles.map((laid, index) => {
    const tile = keyed(cars, laid, () => drawLaid(laid));
    const ring = train.rings[index];
    tile.dataset.tile ??= tileName(laid);
    tile.toggleAttribute("hidden", index < hidden);
    tile.classList.toggle("latest", Boolean(ring));
    if (ring && tile.dataset.colour !== ring) tile.dataset.colour = ring;
    return tile;
  });
  placeChildren(cars, tiles);
  if (end.dataset.end !== String(train.end))
    end.dataset.end = end.children[0].textContent = String(train.end);
  redraw(signs, [train.marker, asks], () => [
    train.marker && icon("engine"),
    asks && html("span", { class: "cover-me" }, t("Cover")),
  ]);
}
