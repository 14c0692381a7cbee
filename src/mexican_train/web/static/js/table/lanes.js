// One lane for each train.
import { isOpen, openDialog } from "../dialogs.js";
import { byId, find, html, icon, keyed, placeChildren, redraw, setText, svg } from "../dom.js";
import { t } from "../i18n.js";
import { doubleOf, drawLaid, drawTile, spoken } from "../tile.js";
import { play } from "./commands.js";
import { laneGrid } from "./layout.js";
import { isMyTurn, MEXICAN, may, trainsFor, turnOf } from "./notation.js";
import { change, state } from "./state.js";
import { latestTurns, nameOf, trainStory, trainTitle } from "./story.js";

/** @import { RoundView, TableView, TrainView } from "../messages.js" */

const MOST_TILES_IN_A_LANE = 24;

let trainInDialog = MEXICAN;

export const laneOf = keyed((train) =>
  html(
    "button",
    { type: "button", class: "lane", "data-train": train, onclick: () => tapLane(train) },
    spoken(""),
    html("span", { class: "who", "aria-hidden": "true" }),
    html("span", { class: "track", "aria-hidden": "true" }, html("span", { class: "cars" })),
    html("span", { class: "end", "aria-hidden": "true" }),
  ),
);

/** @param {string} train */
function tapLane(train) {
  const { view, chosen } = state;
  if (view && chosen && isMyTurn(view) && may(view, "play")) play(chosen, train);
  else {
    trainInDialog = train;
    openDialog("train");
    change();
  }
}

/**
 * Your own lane is nearest your hand. Play to the right runs up from it, and play to the left runs down to it.
 * @param {TableView} view @param {RoundView} round
 */
function inDrawingOrder(view, round) {
  const count = view.seats.length;
  const step = view.rules.direction === "right" ? count - 1 : 1;
  const seats = view.seats.map((_, index) => ((view.you ?? 0) + (index + 1) * step) % count);
  return [count, ...seats].map((index) => round.trains[index]);
}

/** @param {TableView} view */
export function drawLanes(view) {
  const { round } = view;
  if (!round) return;
  const trains = inDrawingOrder(view, round);
  const { columns, rows } = laneGrid(trains.length, view.you !== null);
  byId("board").dataset.columns = String(columns);
  byId("board").style.setProperty("--rows", String(rows));
  const latest = latestTurns(view, round)
    .flat()
    .map((move) => move.laid);
  placeChildren(
    byId("lanes"),
    trains.map((train) => drawLane(view, round, train, latest)),
  );
  redraw(byId("hub"), [round.hub, rows], () => drawHub(round.hub, rows));
  if (isOpen("train")) drawWholeTrain(view, round);
}

/** Left to CSS, the lanes would be tried at several heights for each move, and every tile styled for each. */
export function fitLanes() {
  byId("lanes").style.setProperty("--height", `${byId("yard").getBoundingClientRect().height}px`);
}

new ResizeObserver(fitLanes).observe(byId("yard"));

/** @param {TableView} view @param {RoundView} round @param {TrainView} train @param {string[]} latest */
function drawLane(view, round, train, latest) {
  const lane = laneOf(train.name);
  const seat = Number(train.name);
  const isTarget = trainsFor(view, state.chosen).includes(train.name);
  const isOpenDouble = round.open_doubles.includes(train.name);
  lane.classList.toggle("mine", seat === view.you);
  lane.classList.toggle("to-move", seat === turnOf(view));
  lane.classList.toggle("marked", train.marker);
  lane.classList.toggle("open-double", isOpenDouble);
  lane.classList.toggle("target", isTarget);
  const story = trainStory(view, round, train);
  setText(
    lane.children[0],
    isTarget ? `${t("Play {tile} here.", { tile: state.chosen ?? "" })} ${story}` : story,
  );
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

/** @param {TableView} view @param {RoundView} round */
function drawWholeTrain(view, round) {
  const train = round.trains.find((each) => each.name === trainInDialog);
  if (!train) return;
  setText(byId("train-title"), trainTitle(view, train.name));
  setText(byId("train-state"), trainStory(view, round, train));
  redraw(byId("train-tiles"), [round.hub, train.tiles], () =>
    [doubleOf(round.hub), ...train.tiles].map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
  );
}
