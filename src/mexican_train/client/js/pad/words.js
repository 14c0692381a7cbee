// Cells and changes in sentences.
import { listed, t } from "../lib/i18n.js";
import { doubleOf } from "../lib/tiles.js";
import { columnsOf } from "./state/cells.js";
import { isComplete } from "./state/expected.js";
import { playedRounds } from "./state/ranking.js";

/** @import { PadChange, PadView } from "../messages.js" */

/** @param {PadView} view @param {number | null} slot */
export function roundName(view, slot) {
  const round = view.sheet.find((each) => each.slot === slot);
  const hub = round ? round.hub : slot;
  if (view.totals_only) return t("Whole game");
  const number = round?.number ?? playedRounds(view).length + 1;
  return hub === null ? t("Round {number}", { number }) : doubleOf(hub);
}

/** @param {PadView} view @param {Pick<PadChange, "what" | "slot" | "player">} cell @param {PadChange["value"]} value */
export function cellStory(view, { what, slot, player }, value) {
  const [name, round] = [view.players[player ?? -1]?.name ?? "", roundName(view, slot)];
  if (what === "score") return `${name}, ${round}: ${scoreStory(value)}`;
  if (what === "place") return t("{round} is round {number}", { round, number: String(value) });
  if (what === "removed")
    return value ? t("{name} was removed", { name }) : t("{name} was put back", { name });
  if (what === "outcome") return `${round}: ${outcomeStory(view, value)}`;
  if (what === "start") return t("{name} starts on {points}", { name, points: String(value) });
  if (what === "name") return t("A player is now called {name}", { name: String(value) });
  if (what === "left") return value ? t("{name} left", { name }) : t("{name} is back", { name });
  if (what === "joined") return t("{name} joined", { name: String(value) });
  if (what === "ended") return value ? t("The game was ended early.") : t("The game goes on.");
  return (
    { own: t("Everyone may enter their own scores"), all: t("Everyone may change anything") }[
      String(value)
    ] ?? t("Only the scorekeeper enters scores")
  );
}

/** @param {PadChange["value"]} score */
export const scoreStory = (score) => (score === "absent" ? t("did not play") : String(score ?? t("blank")));

/** @param {PadView} view @param {PadChange["value"]} outcome */
export function outcomeStory(view, outcome) {
  if (outcome === null) return t("Not marked");
  return outcome === "blocked"
    ? t("The round is blocked.")
    : t("{name} went out.", { name: view.players[Number(outcome)]?.name ?? "" });
}

/** @param {PadView} view */
const unfinished = (view) => view.sheet.filter((round) => round.number !== null && !isComplete(view, round));

/** @param {PadView} view */
export function headline(view) {
  const names = listed(view.leaders.map((player) => view.players[player].name));
  if (!view.over && playedRounds(view).length < view.rounds)
    return t("Deal {hand} tiles to each.", { hand: view.hand });
  if (unfinished(view).length) return t("Nobody has won while a score is missing.");
  if (!view.leaders.length) return t("The game was ended before any round was finished.");
  return view.leaders.length > 1
    ? t("{names} share the win.", { names })
    : t("{name} wins!", { name: names });
}

/** @param {PadView} view */
export function progress(view) {
  const left = view.sheet.filter((round) => round.number === null).map((round) => round.hub);
  const open = unfinished(view).map(({ slot }) => roundName(view, slot));
  if (open.length) return t("Scores are missing for {round}.", { round: listed(open) });
  const count = playedRounds(view).length;
  if (count > view.rounds && !view.ended)
    return t(
      "{count} rounds are counted, though the game has only {rounds}. If one is a mistake, blank its scores.",
      { count, rounds: view.rounds },
    );
  if (view.over) return t("The game is over.");
  const number = t("Round {number} of {rounds}", {
    number: count + 1,
    rounds: view.rounds,
  });
  if (left.includes(null)) return `${number}.`;
  const hubs = view.counts_down
    ? t("The hub is {double}.", { double: doubleOf(left[0] ?? 0) })
    : t("Hubs left: {hubs}.", { hubs: left.join(", ") });
  return `${number}. ${hubs}`;
}

/** Why the standings are not simply the totals in order. @param {PadView} view */
export function rankingNote(view) {
  const [players, last] = [columnsOf(view), playedRounds(view).at(-1)];
  const placed = players.filter((player) => view.places[player]);
  const away = last ? players.filter((player) => !view.places[player]) : [];
  const isTieBroken = placed.some((one) =>
    placed.some(
      (other) => view.totals[one] === view.totals[other] && view.places[one] !== view.places[other],
    ),
  );
  const names = listed(away.map((player) => view.players[player].name));
  return [
    unfinished(view).length > 0 && t("A score is missing, so these places may change."),
    away.length > 0 &&
      t("No place for {names}, who did not play the latest round, {round}.", {
        names,
        round: roundName(view, last?.slot ?? null),
      }),
    away.length > 0 &&
      view.may_manage &&
      t("If the rounds are in the wrong order, tap a round’s label to move it."),
    isTieBroken &&
      {
        "most-outs": t("Of those with the same total, whoever went out most often is ahead."),
        "most-zeros": t(
          "Of those with the same total, the most rounds of 0 or less is ahead, and then the lowest round above 0.",
        ),
        "last-round": t(
          "Of those with the same total, the lower score in the latest round where they differ is ahead.",
        ),
      }[view.tie_break],
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {PadView} view */
export const howTo = (view) =>
  view.sheet.some(({ hub }) => hub === null)
    ? t("After a round, tap each player’s cell in the empty row.")
    : t("After a round, find its hub below, and tap each player’s cell beside it.");
