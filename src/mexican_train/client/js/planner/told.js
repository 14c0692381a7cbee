// Edits of the position, as the player tells it. Whether it can be is for the server to say.
import { doubleOf } from "../lib/tiles.js";

/** @import { Told, ToldTrain } from "../messages.js" */

/** @type {ToldTrain} */
const EMPTY = { end: null, tiles: [], marker: false, held: null };
/** @type {Pick<Told, "so_far" | "drawn">} */
const NEW_TURN = { so_far: "nothing", drawn: null };

/** @param {number} hub @param {number} players @returns {Told} */
export const newRound = (hub, players) => ({
  hub,
  hand: [],
  trains: Array(players + 1).fill(EMPTY),
  open_doubles: [],
  boneyard: null,
  ...NEW_TURN,
});

/** The player's own train first, and the Mexican train last. @param {Told} told */
export const trainNames = ({ trains }) =>
  trains.map((_, seat) => (seat === trains.length - 1 ? "M" : String(seat)));

/** @param {Told} told @param {string} name */
export const trainOf = (told, name) => told.trains[trainNames(told).indexOf(name)];

/** @param {Told} told @param {string} name @param {Partial<ToldTrain>} change @returns {Told} */
export const withTrain = (told, name, change) => ({
  ...told,
  trains: trainNames(told).map((other) => ({ ...trainOf(told, other), ...(other === name && change) })),
});

/** Somebody else has played there, so its last tiles are no longer known. @param {Told} told @param {string} name @param {number | null} end @returns {Told} */
export const withEnd = (told, name, end) => ({
  ...withTrain(told, name, { end, tiles: [] }),
  open_doubles: told.open_doubles.filter((other) => other !== name),
  ...NEW_TURN,
});

/** @param {Told} told @param {string} name @param {boolean} open @returns {Told} */
export function withDouble(told, name, open) {
  const { end } = trainOf(told, name);
  const closed = withEnd(told, name, end);
  if (!open || end === null) return closed;
  return {
    ...withTrain(told, name, { tiles: [doubleOf(end)] }),
    open_doubles: [...closed.open_doubles, name],
  };
}

/** @param {Told} told @param {string[]} tiles @returns {Told} */
export const withHand = (told, tiles) => ({
  ...told,
  hand: [...new Set(tiles)],
  drawn: tiles.find((tile) => tile === told.drawn) ?? null,
});

/** @param {Told} told @param {number} players @returns {Told} */
export function withPlayers(told, players) {
  const names = trainNames(newRound(told.hub, players));
  return {
    ...told,
    trains: names.map((name) => trainOf(told, name) ?? EMPTY),
    open_doubles: told.open_doubles.filter((name) => names.includes(name)),
  };
}
