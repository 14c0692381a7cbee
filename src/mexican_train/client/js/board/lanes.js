// One lane for each train: its owner, the tail of its tiles, the empty slot, and the marker.
import { byId, hasChanged, html, icon, keyed, placeChildren, redraw, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tileName } from "../lib/tiles.js";
import { drawFace } from "../parts/face.js";
import { nameWithin } from "../parts/name.js";
import { drawLaid, spoken } from "../parts/tile.js";
import { setSizes } from "./fit.js";
import { tailLength } from "./layout/lanes.js";

/** @import { Fit, Owner, Room, Train } from "./types.js" */

export const MARKS = ["target", "better", "played"];
const MOST_BACKS = 20;
/** What the face takes of the owner's width, in units of the type size. It mirrors lanes.css. */
const FACE = { roomy: 3.7, star: 3.3, snug: 3, stacked: 3, tight: 0.3 };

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

/** A face, a name, a rack of face-down tiles, and the total. @param {Element} node @param {Owner | null} owner @param {Room} room */
function drawOwner(node, owner, { style, who, font }) {
  const within = (/** @type {string} */ text, size = font, face = FACE[style]) =>
    nameWithin(text, who - font * face, size);
  redraw(node, [{ ...owner, held: 0 }, style, who, font], () => {
    if (!owner) {
      const beside = style === "roomy" || style === "stacked" ? FACE.roomy : 0.3;
      return [icon("engine"), html("b", { class: "name" }, within(t("Mexican"), font, beside))];
    }
    const small = (/** @type {string} */ text) =>
      within(text, font * 0.8, style === "tight" ? 2.2 : FACE[style]);
    const { captions } = owner;
    return [
      drawFace(owner),
      owner.absent && html("span", { class: "absent" }, icon(owner.absent)),
      html("b", { class: "name" }, within(owner.called)),
      html("span", { class: "held" }, html("span", { class: "backs" }), html("b")),
      html(
        "span",
        { class: "total" },
        captions.find((text) => small(text) === text) ?? small(captions.at(-1) ?? ""),
      ),
    ];
  });
  const count = owner?.held ?? 0;
  const held = node.querySelector(".held");
  if (!held || !hasChanged(held, count)) return;
  const [backs, figure] = /** @type {HTMLElement[]} */ ([...held.children]);
  held.classList.toggle("last-tile", count === 1);
  backs.style.setProperty("--tiles", String(Math.min(count, MOST_BACKS)));
  figure.textContent = String(count);
}
