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
    const outs = rounds.filter(({ outcome }) => outcome === player).length;
    return [view.totals[player], ...(view.tie_break === "most-outs" ? [-outs] : [])];
  });
  return keys.map((key) => key && 1 + keys.filter((other) => other && isBefore(other, key)).length);
}

/** @param {number[]} one @param {number[]} other */
function isBefore(one, other) {
  const first = one.findIndex((number, index) => number !== other[index]);
  return first >= 0 && one[first] < other[first];
}
