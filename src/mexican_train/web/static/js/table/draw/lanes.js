// One lane for each train.
import { byId, find, html, icon, keyed, placeChildren, redraw, setText, svg } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawLaid, drawTile, spoken } from "../../parts/tile.js";
import { inDrawingOrder, laneGrid, ON_ITS_SIDE, WIDE } from "../layout.js";
import { MEXICAN, trainsFor, turnOf } from "../notation.js";
import { latestTurns, nameOf, trainStory } from "../words/story.js";

/** @import { RoundView, TableView, TrainView } from "../../messages.js" */
/** @import { Loaded } from "../types.js" */

const MOST_TILES_IN_A_LANE = 24;

/** @param {string} train */
export const laneOf = (train) =>
  keyed(byId("lanes"), train, () =>
    html(
      "button",
      { type: "button", class: "lane", "data-train": train },
      spoken(""),
      html("span", { class: "who", "aria-hidden": "true" }),
      html("span", { class: "track", "aria-hidden": "true" }, html("span", { class: "cars" })),
      html("span", { class: "end", "aria-hidden": "true" }),
    ),
  );

const measureScreen = () => ({
  height: innerHeight,
  rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
  wide: matchMedia(WIDE).matches,
  onItsSide: matchMedia(ON_ITS_SIDE).matches,
});

/** @param {Loaded} state */
export function drawLanes(state) {
  const { view } = state;
  const { round } = view;
  if (!round) return;
  const trains = inDrawingOrder(view, round);
  const { columns, rows } = laneGrid(trains.length, view.you !== null, measureScreen());
  byId("board").dataset.columns = String(columns);
  byId("board").style.setProperty("--rows", String(rows));
  const latest = latestTurns(view, round)
    .flat()
    .map((move) => move.laid);
  placeChildren(
    byId("lanes"),
    trains.map((train) => drawLane(state, round, train, latest)),
  );
  redraw(byId("hub"), [round.hub, rows], () => drawHub(round.hub, rows));
}

/** Left to CSS, the lanes would be tried at several heights for each move, and every tile styled for each. */
export function fitLanes() {
  byId("lanes").style.setProperty("--height", `${byId("yard").getBoundingClientRect().height}px`);
}

/** @param {Loaded} state @param {RoundView} round @param {TrainView} train @param {string[]} latest */
function drawLane({ view, chosen }, round, train, latest) {
  const lane = laneOf(train.name);
  const seat = Number(train.name);
  const isTarget = trainsFor(view, chosen).includes(train.name);
  const isOpenDouble = round.open_doubles.includes(train.name);
  lane.classList.toggle("mine", seat === view.you);
  lane.classList.toggle("to-move", seat === turnOf(view));
  lane.classList.toggle("marked", train.marker);
  lane.classList.toggle("open-double", isOpenDouble);
  lane.classList.toggle("target", isTarget);
  const story = trainStory(view, round, train);
  setText(lane.children[0], isTarget ? `${t("Play {tile} here.", { tile: chosen ?? "" })} ${story}` : story);
  redraw(lane.children[1], [story, view.seats[seat]?.name, view.seats[seat]?.bot], () =>
    drawOwner(view, round, train),
  );

  const tiles = train.tiles.slice(-MOST_TILES_IN_A_LANE);
  const cars = find(".cars", HTMLElement, lane);
  redraw(cars, [tiles, isOpenDouble], () => [
    ...tiles.map(drawLaid),
    isOpenDouble && html("span", { class: "cover-me" }, t("Cover")),
  ]);
  tiles.forEach((laid, index) => {
    const tile = /** @type {HTMLElement} */ (cars.children[index]);
    tile.classList.toggle("latest", latest.includes(laid));
    tile.style.order = String(-index);
  });

  const end = find(".end", HTMLElement, lane);
  end.className = `end n${train.end}`;
  end.dataset.end = String(train.end);
  setText(end, String(train.end));
  return lane;
}

/** @param {TableView} view @param {RoundView} round @param {TrainView} train */
function drawOwner(view, round, train) {
  if (train.name === MEXICAN) return [html("span", { class: "name mexican" }, t("Mexican train"))];
  const number = Number(train.name);
  const seat = view.seats[number];
  const count = round.hand_sizes[number];
  return [
    html("span", { class: "name" }, number === turnOf(view) && icon("turn"), nameOf(view, number)),
    html(
      "span",
      { class: "meta" },
      html("span", { class: count === 1 ? "count last-tile" : "count" }, icon("tiles"), count),
      seat.bot || seat.stand_in ? icon("bot") : !seat.connected && icon("away"),
      train.marker && icon("marker"),
    ),
  ];
}

/** The hub, with a track to each lane. @param {number} hub @param {number} lanes */
function drawHub(hub, lanes) {
  const tracks = Array.from({ length: lanes }, (_, index) => {
    const y = ((index + 0.5) / lanes) * 100;
    return `M35 50C75 50 55 ${y} 100 ${y}`;
  }).join("");
  return [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "sleepers", d: tracks }),
      svg("path", { class: "rails", d: tracks }),
    ),
    html("span", { class: "turntable" }, drawTile(doubleOf(hub), true)),
  ];
}
