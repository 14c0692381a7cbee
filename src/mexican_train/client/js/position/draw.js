// What the one board shows of a position. state.js says how a page uses it.
import { drawBoard, drawWholeTrain, fitBoard } from "../board/draw.js";
import { inDrawingOrder } from "../board/layout/lanes.js";
import { button } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { tileName } from "../lib/tiles.js";
import { readMove } from "../table/notation.js";
import { movesWith } from "./state.js";
import { trainStory, trainTitle } from "./words.js";

/** @import { Board, Held, Mark, Train } from "../board/types.js" */
/** @import { Choosing, Position, PositionEvent, Rings } from "./types.js" */

/** More would not be readable on a phone. The lanes themselves offer the rest. */
const MOST_BUTTONS = 3;

/** It measures the page, so call it last. @param {Position} position @param {Choosing} choosing @param {Rings} rings */
export function drawPosition(position, { chosen, trainInDialog }, rings = {}) {
  const whole = position.trains.find(({ name }) => name === trainInDialog);
  if (whole)
    drawWholeTrain(trainTitle(position, whole.name), trainStory(position, whole), position.hub, whole.tiles);
  const board = boardOf(position, chosen, rings);
  drawBoard(board);
  fitBoard(board);
}

/** @param {Position} position @param {string | null} chosen @param {Rings} rings @returns {Board} */
export function boardOf(position, chosen, rings) {
  const { players, hand } = position;
  const [better, played, latest] = [rings.better, rings.played, rings.latest].map((move) =>
    readMove(move ?? ""),
  );
  /** @param {"tile" | "train"} part @param {string} name @returns {Mark | undefined} */
  const markOf = (part, name) =>
    better[part] === name ? "better" : played[part] === name ? "played" : undefined;
  const targets = movesWith(position, chosen).map((move) => readMove(move).train);
  /** @type {Train[]} */
  const trains = position.trains.map((train, seat) => {
    const isTarget = targets.includes(train.name);
    const story = trainStory(position, train);
    return {
      ...train,
      owner: players[seat] ? { ...players[seat], held: position.hand_sizes[seat], captions: [] } : null,
      toMove: seat === position.turn,
      openDouble: position.open_doubles.includes(train.name),
      rings: train.tiles.map((laid) =>
        tileName(laid) === latest.tile ? players[latest.seat].colour : undefined,
      ),
      mark: isTarget ? "target" : markOf("train", train.name),
      story: isTarget ? `${t("Play {tile} here.", { tile: chosen ?? "" })} ${story}` : story,
    };
  });
  /** @type {Held[]} */
  const spares = hand.map((turned) => {
    const tile = tileName(turned);
    const playable = movesWith(position, tile).length > 0;
    // A ring of advice would hide that of the chosen tile.
    const mark = tile === chosen ? undefined : markOf("tile", tile);
    return { turned, playable, lifted: playable, chosen: tile === chosen, mark };
  });
  const tally = [t("In hand"), tn("{count} tile", "{count} tiles", hand.length)];
  return {
    trains: inDrawingOrder(trains, position.seat, position.direction),
    hand: { size: hand.length, train: [], spares, tally },
  };
}

/**
 * A named button for each place of the chosen tile. With no tile, one for each move that lays none.
 * @param {Position} position @param {string | null} chosen @param {(event: PositionEvent) => void} dispatch
 */
export function moveButtons(position, chosen, dispatch) {
  /** @type {Record<string, string>} */
  const labels = { draw: t("Draw a tile"), pass: t("Pass"), stop: t("End the run") };
  const isOwn = (/** @type {string} */ move) => Number(readMove(move).train === String(position.seat));
  return movesWith(position, chosen)
    .sort((a, b) => isOwn(b) - isOwn(a))
    .slice(0, MOST_BUTTONS)
    .map((move) => {
      const { action, train } = readMove(move);
      const label = labels[action] ?? trainTitle(position, train);
      return button(move, label, () => dispatch({ type: "move-chosen", move }), {
        class: chosen && "primary",
        "data-action": action,
      });
    });
}
