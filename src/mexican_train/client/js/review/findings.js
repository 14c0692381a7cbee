// What the reviews that have arrived say about the chosen round and player.
import { t } from "../lib/i18n.js";

/** @import { Player, Position } from "../position/types.js" */
/** @import { State } from "./types.js" */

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

/** The move that is about to be made on the board, and the coach's view of it if it is the chosen player's. @param {State} state */
export function moveAhead(state) {
  const [now, next] = state.replays[state.shown]?.steps.slice(state.step) ?? [];
  const answers = judgedFor(state, state.shown, state.seat)?.answers ?? [];
  return {
    turn: now?.turn,
    played: next?.move,
    answer: answers.find(({ number }) => number === state.step + 1),
  };
}

/** @param {State} state */
export function slipAhead(state) {
  const { answer } = moveAhead(state);
  return answer?.verdict === "fine" ? undefined : answer;
}

/** @param {Pick<State, "shown" | "step">} state */
export const placeOf = ({ shown, step }) => `${shown}/${step}`;

/** Each slip is a question, until it has been solved or shown. @param {State} state */
export const isAsking = (state) => Boolean(slipAhead(state)) && !state.told.includes(placeOf(state));

/** @param {State} state */
export const isAtEnd = (state) => state.step + 1 === state.replays[state.shown]?.steps.length;

/** @param {State} state @returns {Position | null} */
export function positionOf(state) {
  const replay = state.replays[state.shown];
  if (!replay) return null;
  const { turn, hands, trains, open_doubles } = replay.steps[state.step];
  const tries = isAsking(state) ? (slipAhead(state)?.tries ?? []) : [];
  return {
    hub: replay.hub,
    direction: replay.direction,
    players: playersOf(state, state.shown),
    seat: state.seat,
    turn,
    hand: hands[state.seat],
    hand_sizes: hands.map((hand) => hand.length),
    trains,
    open_doubles,
    legal: tries.map(({ move }) => move),
  };
}
