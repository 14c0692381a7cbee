// Who is ahead of whom while changes are unsent. It is engine/ranking.py again, and a test holds the two together.

/** @import { PadView } from "../../messages.js" */

/** The rounds that have a score, in the order played. @param {PadView} view */
export const playedRounds = (view) =>
  view.sheet.filter(({ number }) => number).sort((one, other) => Number(one.number) - Number(other.number));

/** Each player's, from 1; null for somebody who did not play the latest round. @param {PadView} view */
export function placesOf(view) {
  const rounds = playedRounds(view);
  const keys = view.players.map(({ removed }, player) => {
    if (removed || !rounds.length || rounds.at(-1)?.scores[player] === "absent") return null;
    const scores = rounds.map((round) => round.scores[player]).filter((score) => typeof score === "number");
    const above = scores.filter((score) => score > 0);
    const tieBreaks = {
      "most-outs": [-rounds.filter(({ outcome }) => outcome === player).length],
      "most-zeros": [above.length - scores.length, above.length ? Math.min(...above) : 0],
      "last-round": [...scores].reverse(),
    };
    return [
      view.totals[player],
      ...(tieBreaks[/** @type {keyof typeof tieBreaks} */ (view.tie_break)] ?? []),
    ];
  });
  return keys.map((key) => key && 1 + keys.filter((other) => other && isBefore(other, key)).length);
}

/** @param {number[]} one @param {number[]} other */
function isBefore(one, other) {
  const first = one.findIndex((number, index) => number !== other[index]);
  return first < 0 ? one.length < other.length : one[first] < other[first];
}
