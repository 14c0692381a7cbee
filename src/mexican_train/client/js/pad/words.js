// Cells and changes in sentences.
import { listed, t } from "../lib/i18n.js";
import { doubleOf } from "../lib/tiles.js";
import { columnsOf } from "./state/cells.js";
import { hubOf, isComplete, PASS } from "./state/expected.js";
import { playedRounds } from "./state/ranking.js";

/** @import { PadChange, PadView } from "../messages.js" */

/** @param {PadView} view @param {number | null} slot */
export function roundName(view, slot) {
  const round = view.sheet.find((other) => other.slot === slot);
  const [hub, pass] = [hubOf(Number(slot)), Math.floor(Number(slot) / PASS) + 1];
  if (view.totals_only) return t("Whole game");
  const number = round?.number ?? playedRounds(view).length + 1;
  if (hub === null) return t("Round {number}", { number });
  return pass > 1 ? t("{double}, pass {pass}", { double: doubleOf(hub), pass }) : doubleOf(hub);
}

/** @param {PadView} view @param {PadChange["value"]} way */
export const passStory = (view, way) =>
  way === "up"
    ? t("Go on, up from {double}", { double: doubleOf(0) })
    : t("Go on, down from {double}", { double: doubleOf(view.top_hub) });

/** As a date field has it. An old pad has no day of its own. @param {PadView} view */
export function dayOf({ day, started }) {
  const offset = new Date(started * 1000).getTimezoneOffset() * 60;
  return day ?? new Date((started - offset) * 1000).toISOString().slice(0, 10);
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
  if (what === "day")
    return t("Played on {day}", { day: dayOf({ ...view, day: value ? String(value) : null }) });
  if (what === "pass") return value ? passStory(view, value) : t("No more rounds after all");
  if (what === "denied") {
    const who = { guest: Number(slot), name };
    return value ? t("Guest {guest} is not {name}", who) : t("Guest {guest} may be {name}", who);
  }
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

/** @param {PadView} view @param {string} name of those who lead */
function lead(view, name) {
  const { leaders, totals, places } = view;
  if (leaders.length > 2) return t("{number} players share the lead", { number: leaders.length });
  if (leaders.length > 1) return t("{names} share the lead", { names: name });
  const behind = totals.filter((_, player) => Number(places[player]) > 1);
  const points = Math.min(...behind) - totals[leaders[0]];
  return behind.length && points
    ? t("{name} leads by {points}", { name, points })
    : t("{name} leads", { name });
}

/** @param {PadView} view */
export const hasLeader = (view) =>
  view.leaders.length > 0 && playedRounds(view).some((round) => isComplete(view, round));

/** @param {PadView} view */
export function headline(view) {
  const names = listed(view.leaders.map((player) => view.players[player].name));
  if (!view.over && hasLeader(view)) return lead(view, names);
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
  const hub = nextRound(view)?.hub ?? null;
  return [
    `${number}.`,
    hub !== null && t("The hub is {double}.", { double: doubleOf(hub) }),
    hasLeader(view) && t("Deal {hand} tiles to each.", { hand: view.hand }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The round to be scored now, where that is known. @param {PadView} view */
export const nextRound = (view) =>
  unfinished(view).at(-1) ??
  view.sheet.find(({ number, slot }) => !view.over && !number && (view.counts_down || hubOf(slot) !== slot));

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
