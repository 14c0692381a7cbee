// What the board shows of a finished round: the table before a move, and what the coach says of that move.
import { inDrawingOrder } from "../../board/layout/lanes.js";
import { t, tn } from "../../lib/i18n.js";
import { tileName } from "../../lib/tiles.js";
import { isJudged, judgedFor, playersOf, turningPoints } from "../findings.js";

/** @import { Board, Mark, Said, Train } from "../../board/types.js" */
/** @import { ReviewedRound } from "../../messages.js" */
/** @import { Player, State } from "../types.js" */

/** @param {State} state @param {ReviewedRound} replay */
function moveAhead(state, replay) {
  const [now, next] = replay.steps.slice(state.step);
  const answer = judgedFor(state, state.shown, now.turn ?? -1)?.answers.find(
    ({ number }) => number === state.step + 1,
  );
  return { now, played: next?.move, answer, better: answer?.verdict === "fine" ? null : answer?.best };
}

/** @param {Player | undefined} player */
export const trainTitle = (player) =>
  !player
    ? t("Mexican train")
    : player.called === player.name
      ? t("{name}’s train", { name: player.name })
      : t("Your train");

/** @param {State} state @param {ReviewedRound} replay @returns {Board} */
export function boardOf(state, replay) {
  const { now, played, better } = moveAhead(state, replay);
  const players = playersOf(state, state.shown);
  /** A move is "seat play tile train". @param {number} word @param {string} name @returns {Mark | undefined} */
  const markOf = (word, name) => {
    const has = (/** @type {typeof better} */ move) => tileName(move?.move.split(" ")[word] ?? "") === name;
    return has(better) ? "better" : has(played) ? "played" : undefined;
  };
  const laidBy = players[Number(now.move?.move.split(" ")[0])];
  /** @type {Train[]} */
  const trains = now.trains.map((train, seat) => ({
    ...train,
    owner: players[seat] ? { ...players[seat], held: now.hands[seat].length, captions: [] } : null,
    toMove: seat === now.turn,
    openDouble: now.open_doubles.includes(train.name),
    rings: train.tiles.map((laid) => (laid === now.move?.laid ? laidBy.colour : undefined)),
    mark: markOf(3, train.name),
    story: `${trainTitle(players[seat])}: ${[t("needs {end}", { end: train.end }), train.marker && t("marker on")].filter(Boolean).join(", ")}.`,
  }));
  const spares = now.hands[state.seat].map((turned) => ({ turned, mark: markOf(2, turned) }));
  const tally = [t("In hand"), tn("{count} tile", "{count} tiles", spares.length)];
  return {
    trains: inDrawingOrder(trains, state.seat, replay.direction),
    hand: { size: spares.length, train: [], spares, tally },
  };
}

/** @param {State} state @param {ReviewedRound | undefined} replay @returns {Said} */
export function saidOf(state, replay) {
  if (state.trouble) return { title: state.trouble, text: "" };
  if (!replay || (state.stepping === "waiting" && !isJudged(state)))
    return { title: t("Thinking…"), text: t("The coach is playing each choice out many times…") };
  if (state.stepping === "waiting" && !turningPoints(state).length)
    return { title: t("The coach found nothing better than what was played."), text: "" };
  const { now, played, answer, better } = moveAhead(state, replay);
  if (!played) return { title: t("The round is over."), text: "" };
  const mover = playersOf(state, state.shown)[now.turn ?? 0].called;
  if (!answer || !better)
    return {
      title: `${mover}: ${played.text}`,
      tag: answer?.best ? { text: answer.label, verdict: answer.verdict } : undefined,
      text: "",
    };
  const cost = tn("Saves {count} point", "Saves {count} points", Math.round(answer.cost));
  return {
    title: t("Better: {move}", { move: better.text }),
    tag: { text: cost, verdict: answer.verdict },
    text: `${answer.why} ${t("Played: {move}.", { move: played.text })}`,
  };
}
