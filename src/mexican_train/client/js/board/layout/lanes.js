// How big the lanes and the rack are. Tiles take all the room that is left once every end is in view.
import { isDouble } from "../../lib/tiles.js";

/** @import { Box, LaneFit, RackFit } from "../types.js" */

const FINGER = 44;
const SMALLEST_IN_HAND = 33;
const NARROWEST_LANE = 150;
export const TILE_GAP = 2;
const RACK_PADDING = 4;
/** The least track that shows a tile, the slot and the marker, in short sides; and its two labels, in type sizes. */
const LEAST_TRACK = { tiles: 5.5, labels: 5.5 };
/** The owner's width in units of the type size, and the least length of track in units of a tile's short side. */
const STYLES = {
  roomy: { owner: 11.5, length: 9.6 },
  snug: { owner: 8, length: 7 },
  stacked: { owner: 16, length: 7.6 },
  tight: { owner: 5.8, length: 3.4 },
};

/** @param {number} least @param {number} value @param {number} most */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** Sizes grow a twentieth at a time, so each setting has all that a smaller one has. @param {number} zoom */
const stepsUpTo = (zoom) =>
  Array.from({ length: Math.round((zoom - 1) * 20) }, (_, index) => (21 + index) / 20);

/** @template T @param {T[]} options @param {(option: T) => number} score */
const best = (options, score) => options.reduce((a, b) => (score(b) > score(a) ? b : a));

/** @param {Box} box @param {number} count @param {number} columns @param {number} zoom @returns {LaneFit} */
function inColumns({ width, height }, count, columns, zoom) {
  const rows = Math.ceil(count / columns);
  const [across, lane] = [width / columns, height / rows];
  const style =
    across >= 520 ? "roomy" : across < 290 ? "tight" : lane >= 118 && columns === 1 ? "stacked" : "snug";
  const { owner, length } = STYLES[style];
  const padding = style === "roomy" ? 20 : 8;
  const beside = style === "stacked" ? 0 : owner;
  const left = (/** @type {number} */ font, /** @type {number} */ labels) =>
    across - padding - font * (beside + labels);
  // A double may reach a little into the next lane, but never as far as a pip there.
  const byHeight = (/** @type {number} */ font) =>
    style === "stacked" ? (lane - font * 3.4) / 2 : lane / 2 + (lane < 80 ? 1.7 : 0.5);
  // Whole pixels, so that a small change of height does not restyle every lane.
  let font = Math.round(clamp(12, Math.min(lane * 0.26, across / (style === "roomy" ? 42 : 29)), 21));
  let u = Math.floor(Math.min(byHeight(font), left(font, 1.9) / length, 72));
  // A larger setting starts from the usual sizes, and pays for more by showing fewer of a train's tiles.
  const holds = (/** @type {number} */ font, /** @type {number} */ u) =>
    font <= lane * 0.28 && u <= byHeight(font) && u * LEAST_TRACK.tiles <= left(font, LEAST_TRACK.labels);
  const usual = { font, u };
  for (const step of stepsUpTo(zoom)) {
    const [nextFont, nextU] = [Math.round(usual.font * step), Math.round(usual.u * step)];
    if (holds(font, nextU)) u = nextU;
    if (holds(nextFont, u)) font = nextFont;
  }
  const who = Math.round(font * owner);
  const taken = (beside && who) + padding;
  const mexicanAcross = rows * columns - count >= columns - 1 ? width : across;
  return {
    style,
    columns,
    rows,
    lane,
    font,
    who,
    u,
    track: across - taken,
    mexicanTrack: mexicanAcross - taken,
  };
}

/** @param {Box} box @param {number} count */
function laneOptions(box, count) {
  const most = clamp(1, Math.floor(box.width / NARROWEST_LANE), count > 5 ? 3 : 2);
  return Array.from({ length: most }, (_, index) => inColumns(box, count, index + 1, 1));
}

/** One column reads best, so more must earn their place. @param {LaneFit} fit */
const laneScore = ({ u, columns, lane }) => (lane < FINGER ? lane - 1000 : u * 1.55 - (columns - 1) * 11);

/** @param {Box} box @param {number} count @param {number} zoom the size setting, where 1 is the usual size */
export const fitLanes = (box, count, zoom) =>
  inColumns(box, count, best(laneOptions(box, count), laneScore).columns, zoom);

/** Largest tiles first. A plan changes no height, since it lies in the same rows. @param {number} width @param {number} tiles @param {number} zoom @returns {RackFit[]} */
function rackOptions(width, tiles, zoom) {
  const wanted = zoom * (width < 600 ? 42 : width < 1300 ? 56 : 66);
  const options = [];
  for (let across = 2; across < 30; across++) {
    const u = Math.floor(Math.min((width - 2 * RACK_PADDING) / across / 2 - 2, wanted));
    if (u < SMALLEST_IN_HAND && options.length) break;
    // One place holds the points, and parts the plan from the spares.
    const rows = Math.ceil((tiles + 1) / across);
    const row = Math.max(FINGER, u + (u > 46 ? 7 : 5));
    options.push({ across, u, row, height: rows * row + 2 * RACK_PADDING });
  }
  return options;
}

/** A rack that has its own box, beside the lanes. @param {Box} box @param {number} tiles @param {number} zoom */
export function fitRack({ width, height }, tiles, zoom) {
  const options = [1, ...stepsUpTo(zoom)].flatMap((step) => rackOptions(width, tiles, step));
  return { ...best(options, (rack) => (rack.height <= height ? rack.u * 100 : 0) + rack.across), height };
}

/** Lanes above a rack. A larger setting takes from neither to give to the other. @param {Box} box @param {number} count @param {number} tiles @param {number} zoom @param {number} aside the width of what stands beside the lanes */
export function fitBoth(box, count, tiles, zoom, aside) {
  const above = (/** @type {RackFit} */ rack, /** @type {number} */ step) =>
    fitLanes({ width: box.width - aside, height: box.height - rack.height }, count, step);
  let fit = atUsualSize(box, count, tiles, aside);
  for (const step of stepsUpTo(zoom)) {
    const before = fit;
    const noSmaller = [before.rack, ...rackOptions(box.width, tiles, step)]
      .map((rack) => ({ rack, lanes: above(rack, step) }))
      .filter(
        ({ rack, lanes }) =>
          rack.u >= before.rack.u &&
          lanes.u >= before.lanes.u &&
          lanes.font >= before.lanes.font &&
          lanes.columns === before.lanes.columns &&
          lanes.lane >= FINGER,
      );
    fit = best(
      [before, ...noSmaller],
      ({ rack, lanes }) => rack.u + lanes.u + lanes.font + rack.across / 1e3,
    );
  }
  return fit;
}

/** When both cannot be in view, it is the rack that scrolls. @param {Box} box @param {number} count @param {number} tiles @param {number} aside */
function atUsualSize({ width, height }, count, tiles, aside) {
  const above = (/** @type {RackFit} */ rack) =>
    fitLanes({ width: width - aside, height: height - rack.height }, count, 1);
  const racks = rackOptions(width, tiles, 1);
  const roomy = racks
    .map((rack) => ({ rack, lanes: above(rack) }))
    .filter(({ lanes }) => lanes.lane >= FINGER);
  const inOneColumn = roomy.filter(({ lanes }) => lanes.columns === 1);
  // A few lanes keep one column even on the smallest phone.
  const options = count > 5 ? roomy : inOneColumn;
  if (options.length)
    return best(
      options,
      ({ rack, lanes }) =>
        Math.min(laneScore(lanes), rack.u) + (rack.u + lanes.u) / 10 - rack.height / 1e4 + rack.across / 1e5,
    );
  const rack = racks[racks.length - 1];
  const rowsFor = (/** @type {number} */ columns) => Math.ceil(count / columns) * FINGER;
  const widest = laneOptions({ width: width - aside, height }, count).length;
  const columns = count <= 5 && height - rowsFor(1) >= rack.row * 2 ? 1 : widest;
  const room = clamp(rack.row + 2 * RACK_PADDING, height - rowsFor(columns), rack.height);
  const scrolling = { ...rack, height: room < rack.height ? endingInsideARow(room, rack.row) : room };
  return { rack: scrolling, lanes: above(scrolling) };
}

/** Tiles that are cut through show that there are more below. @param {number} room @param {number} row */
function endingInsideARow(room, row) {
  const rows = (room - RACK_PADDING) / row;
  const isCut = rows % 1 > 0.3 && rows % 1 <= 0.6;
  return isCut || rows < 2.6 ? room : Math.floor((Math.floor(rows - 0.6) + 0.6) * row + RACK_PADDING);
}

/** How many of a train's last tiles fit in this length. The last always does. @param {string[]} tiles @param {number} length @param {number} u @param {number} badge the room for the count of those hidden */
export function tailLength(tiles, length, u, badge) {
  const lengths = tiles.map((tile) => (isDouble(tile) ? u : 2 * u) + TILE_GAP);
  let needed = lengths.reduce((sum, car) => sum + car, 0);
  let hidden = 0;
  while (hidden < tiles.length - 1 && needed + (hidden ? badge : 0) > length) needed -= lengths[hidden++];
  return tiles.length - hidden;
}

/**
 * One's own lane is nearest the hand. Play to the right runs up from it, and play to the left runs down to it.
 * @template T @param {T[]} trains by seat, and then the Mexican train @param {number} own @param {string} direction
 */
export function inDrawingOrder(trains, own, direction) {
  const count = trains.length - 1;
  const step = direction === "right" ? count - 1 : 1;
  return [trains[count], ...trains.slice(1).map((_, index) => trains[(own + (index + 1) * step) % count])];
}
