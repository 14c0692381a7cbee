// What the reviews that have arrived say about the chosen round and player.
import { t } from "../lib/i18n.js";

/** @import { Player, State } from "./types.js" */

const TURNING_POINTS = 3;

/** @param {State} state @param {number} round @param {number} seat */
export const judgedFor = (state, round, seat) => state.judged[`${round}/${seat}`];

/** @param {State} state */
export const shownRounds = ({ round, game }) =>
  round ? [round] : Array.from({ length: game.rounds }, (_, index) => index + 1);

/** Those who played a round, or for 0 who hold the seats now. @param {State} state @param {number} round @returns {Player[]} */
export function playersOf({ game, replays }, round) {
  const replay = replays[round];
  return (replay ?? game).names.map((name, seat) => {
    const { colour, bot, you } = game.seats[replay ? round : 0][seat];
    return { name, called: you ? t("You") : name, colour, bot };
  });
}

/** Every review that the page needs, the chosen player's first. @param {State} state */
export const needed = (state) =>
  [...new Set([state.seat, ...state.game.names.keys()])].flatMap((seat) =>
    shownRounds(state).map((round) => ({ round, seat })),
  );

/** @param {State} state */
export const missing = (state) => needed(state).filter(({ round, seat }) => !judgedFor(state, round, seat));

/** Whether the coach has been through all of the chosen player's choices. @param {State} state */
export const isJudged = (state) => shownRounds(state).every((round) => judgedFor(state, round, state.seat));

/** The costliest choices, of those that are not fine, in the order in which they were made. @param {State} state */
export const turningPoints = (state) =>
  shownRounds(state)
    .flatMap((round) =>
      (judgedFor(state, round, state.seat)?.answers ?? []).map((answer) => ({ round, answer })),
    )
    .filter(({ answer }) => answer.verdict !== "fine")
    .sort((a, b) => b.answer.cost - a.answer.cost)
    .slice(0, TURNING_POINTS)
    .sort((a, b) => a.round - b.round || a.answer.number - b.answer.number);

/** The nearest turning point after the place that is shown, or before it. @param {State} state @param {number} by 1 or -1 */
export const pointAfter = (state, by) =>
  turningPoints(state)
    .filter(({ round, answer }) => by * (round - state.shown || answer.number - 1 - state.step) > 0)
    .at(by > 0 ? 0 : -1);

/** Result, choices and luck over some rounds; null until all are in. @param {State} state @param {number[]} rounds @param {number} seat */
export function sumsOf(state, rounds, seat) {
  const judged = rounds.flatMap((round) => judgedFor(state, round, seat) ?? []);
  const sum = (/** @type {"result" | "choices" | "luck"} */ part) =>
    judged.reduce((total, review) => total + review[part], 0);
  return judged.length < rounds.length ? null : [sum("result"), sum("choices"), sum("luck")];
}
