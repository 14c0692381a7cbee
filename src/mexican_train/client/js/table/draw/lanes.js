// One lane for each train: its owner, the tail of its tiles, the empty slot, and the marker.
import {
  byId,
  hasChanged,
  hasNewSources,
  html,
  icon,
  keyed,
  placeChildren,
  redraw,
  setText,
} from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { tileName } from "../../lib/tiles.js";
import { drawLaid, spoken } from "../../parts/tile.js";
import { inDrawingOrder, tailLength } from "../layout/lanes.js";
import { trainsFor, turnOf } from "../notation.js";
import { helpGiven } from "../questions.js";
import { latestTurns, trainStory } from "../words/story.js";
import { setSizes } from "./fit.js";
import { drawOwner } from "./owner.js";

/** @import { RoundView, TrainView } from "../../messages.js" */
/** @import { Fit, Loaded, Room } from "../types.js" */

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

/** @param {Loaded} state @param {RoundView} round @param {Fit} fit */
export function drawLanes(state, round, { star, lanes }) {
  const { view, chosen } = state;
  if (!hasNewSources(byId("lanes"), view, chosen, helpGiven(state), JSON.stringify([star, lanes]))) return;
  const latest = new Map(
    latestTurns(view, round).flatMap((turn) => turn.map((move) => [move.laid, move.seat])),
  );
  const nodes = inDrawingOrder(view, round).map((train, place) => {
    const lane = laneOf(train.name);
    const spoke = star?.spokes[place];
    if (star && spoke) {
      const { angle, ...lengths } = spoke;
      setSizes(lane, { ...lengths, turn: `${angle}rad` });
      drawLane(state, round, train, latest, {
        ...star,
        style: "star",
        who: star.owner.width,
        track: spoke.reach - spoke.start,
      });
    } else if (lanes) {
      const track = place ? lanes.track : lanes.mexicanTrack;
      lane.classList.toggle("whole-row", track > lanes.track);
      drawLane(state, round, train, latest, { ...lanes, track });
    }
    return lane;
  });
  placeChildren(byId("lanes"), nodes);
}

/** @param {Loaded} state @param {RoundView} round @param {TrainView} train @param {Map<string, number>} latest who laid each new tile @param {Room} room */
function drawLane(state, round, train, latest, room) {
  const { view, chosen } = state;
  const lane = laneOf(train.name);
  const seat = Number(train.name);
  const isTarget = helpGiven(state) !== "none" && trainsFor(view, chosen).includes(train.name);
  const isOpenDouble = round.open_doubles.includes(train.name);
  const story = trainStory(view, round, train);
  const [words, owner, track] = lane.children;
  drawOwner(owner, view, round, seat, room);
  const colour = view.seats[seat]?.colour ?? "";
  const rings = train.tiles.map((laid) => view.seats[latest.get(laid) ?? -1]?.colour);
  if (!hasChanged(words, [story, train.tiles, rings, colour, isTarget && chosen, room])) return;
  if (lane.dataset.colour !== colour) lane.dataset.colour = colour;
  lane.classList.toggle("to-move", seat === turnOf(view));
  lane.classList.toggle("open-double", isOpenDouble);
  lane.classList.toggle("target", isTarget);
  setText(words, isTarget ? `${t("Play {tile} here.", { tile: chosen ?? "" })} ${story}` : story);

  const [hiddenCount, cars, end, signs] = /** @type {HTMLElement[]} */ ([...track.children]);
  const asks = isOpenDouble && room.style !== "tight" && room.style !== "star";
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
    const ring = rings[index];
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
