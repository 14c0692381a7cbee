// What has happened, in sentences.
import { listed, moment, t, tn } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { MEXICAN, movesFrom, soleSeat, turnOf } from "../notation.js";

/** @import { HandoverView, ResultView, RoundView, TableView, TrainView } from "../../messages.js" */
/** @import { Told } from "../notation.js" */

/** @param {TableView} view @param {number} seat */
export const nameOf = (view, seat) => (seat === soleSeat(view) ? t("You") : view.seats[seat].name);

/** @param {TableView} view @param {number[]} seats */
export const namesOf = (view, seats) => listed(seats.map((seat) => view.seats[seat].name));

/** @param {TableView} view @param {string} train */
export function trainTitle(view, train) {
  if (train === MEXICAN) return t("Mexican train");
  if (Number(train) === soleSeat(view)) return t("Your train");
  return t("{name}’s train", { name: view.seats[Number(train)].name });
}

/** @param {TableView} view @param {RoundView} round */
export function hubStory(view, round) {
  const params = { double: doubleOf(round.hub), name: view.seats[round.starter].name };
  const mine = round.starter === soleSeat(view);
  if (view.rules.hub === "countdown") {
    return mine
      ? t("The hub is {double}, and you start.", params)
      : t("The hub is {double}, and {name} starts.", params);
  }
  const holder = mine
    ? t("You have {double} and start.", params)
    : t("{name} has {double} and starts.", params);
  if (!round.hub_laps) {
    const top = doubleOf(view.rules.first_hub);
    const why =
      view.rules.first_hub < view.rules.set
        ? t("It is the highest unused double up to {top}.", { top })
        : t("It is the highest unused double.");
    return round.hub_candidates > 1 ? `${holder} ${why}` : holder;
  }
  const nobody =
    round.hub_candidates > 1
      ? view.rules.first_hub < view.rules.set
        ? t("Nobody has a double that can be the hub,")
        : t("Nobody has an unused double,")
      : t("Nobody has {double},", params);
  const inTurn = view.rules.hub_draw === "in-turn";
  return `${nobody} ${inTurn ? t("so they draw in turn…") : tn("so all draw…", "so all draw, {count} times…", round.hub_laps)} ${holder}`;
}

/** @param {TableView} view @param {Told} move */
function deed(view, { seat, action, laid: tile, train, events }) {
  if (action === "draw") return t("drew");
  if (action === "pass") return t("passed");
  if (action === "knock") return t("knocked");
  if (action === "miss") {
    const drawn = events.filter(({ kind }) => kind === "drew").length;
    return drawn
      ? tn("missed the knock and got {count} tile", "missed the knock and got {count} tiles", drawn)
      : t("missed the knock");
  }
  if (action === "stop") return t("ended the run");
  if (train === MEXICAN) return t("played {tile} on the Mexican train", { tile });
  if (Number(train) === seat) return t("played {tile}", { tile });
  if (Number(train) === soleSeat(view)) return t("played {tile} on your train", { tile });
  return t("played {tile} on {name}’s train", { tile, name: view.seats[Number(train)].name });
}

/** Moves grouped by turn. @param {Told[]} moves */
export function turnsOf(moves) {
  /** @type {Told[][]} */
  const turns = [];
  for (const move of moves) {
    const last = turns.at(-1);
    if (
      last?.[0].seat === move.seat &&
      last[0].stoodIn === move.stoodIn &&
      last[0].formerly === move.formerly
    )
      last.push(move);
    else turns.push([move]);
  }
  return turns;
}

/** @param {TableView} view @param {Told[]} turn */
export function turnStory(view, turn) {
  /** Plays that follow each other on one train are told as one. @type {Told[]} */
  const moves = [];
  for (const move of turn) {
    const last = moves.at(-1);
    if (move.train && last?.train === move.train) last.laid += `, ${move.laid}`;
    else moves.push({ ...move });
  }
  const deeds = moves.map((move) => deed(view, move));
  // After a pass the marker goes without saying.
  const caused = turn.flatMap(({ action, events }) => (action === "pass" ? [] : events));
  if (caused.some(({ kind }) => kind === "marker-on")) deeds.push(t("got a marker"));
  const dead = caused.filter(({ kind }) => kind === "double-dead");
  const more = dead.map(({ tile = "" }) => ` ${t("The double {double} is dead.", { double: tile })}`);
  return `${moverOf(view, turn[0])} ${listed(deeds)}.${more.join("")}`;
}

/** @param {TableView} view @param {Told} move */
function moverOf(view, { seat, stoodIn, formerly }) {
  if (!stoodIn) return formerly ?? nameOf(view, seat);
  return seat === soleSeat(view) && !formerly
    ? t("Your stand-in")
    : t("{name}’s stand-in", { name: formerly ?? view.seats[seat].name });
}

/** The round's last turns, with each seat that changed hands among them. @param {TableView} view @param {RoundView} round @param {Told[][]} turns */
export function turnStories(view, round, turns) {
  const starts = [...turns.map(([{ place }]) => place), round.moves.length];
  return starts.flatMap((start, index) => [
    ...round.takeovers
      .filter(({ after }) => after <= start && after > (starts[index - 1] ?? start - 1))
      .map(({ name, was }) => t("{name} took over from {was}.", { name, was })),
    ...(turns[index] ? [turnStory(view, turns[index])] : []),
  ]);
}

/** The turns since this person's last, or that turn itself if nobody has moved since. @param {TableView} view @param {RoundView} round */
export function latestTurns(view, round) {
  const turns = turnsOf(movesFrom(round));
  if (view.you === null) return turns.slice(-view.seats.length);
  const finished =
    turnOf(view) === view.you && turns.at(-1)?.[0].seat === view.you ? turns.slice(0, -1) : turns;
  const mine = finished.map((turn) => turn[0].seat).lastIndexOf(view.you);
  return turns.slice(Math.max(0, Math.min(mine + 1, turns.length - 1)));
}

/** @param {TableView} view @param {RoundView} round */
export function latestNews(view, round) {
  const turns = latestTurns(view, round);
  const fromTheStart = turns.flat().length === round.moves.length;
  return [
    ...(fromTheStart ? [hubStory(view, round)] : []),
    ...turnStories(view, round, turns),
    ...round.hints
      .filter(({ after }) => after >= round.moves.length - turns.flat().length)
      .map(({ seat }) => hintStory(view, seat)),
    ...(round.took_back === null ? [] : [takeBackStory(view, round.took_back)]),
  ];
}

/** @param {TableView} view @param {number} seat */
export const hintStory = (view, seat) => t("{name} took a hint.", { name: nameOf(view, seat) });

/** @param {TableView} view @param {number} seat */
export const takeBackStory = (view, seat) => t("{name} took a play back.", { name: nameOf(view, seat) });

/** @param {TableView} view @param {HandoverView} handover */
export function handoverStory(view, { seat, at, back }) {
  const params = { name: view.seats[seat].name, time: moment(at) };
  return back
    ? t("{name}’s seat was given back to its player ({time}).", params)
    : t("{name}’s seat moved to a new device ({time}).", params);
}

/** @param {string[]} train @param {string[]} spares */
export const handStory = (train, spares) =>
  t("My train: {train}. Spares: {spares}.", {
    train: train.join(", ") || t("none"),
    spares: spares.join(", ") || t("none"),
  });

/** All that a lane shows. @param {TableView} view @param {RoundView} round @param {TrainView} train */
export function trainStory(view, round, train) {
  const seat = Number(train.name);
  const facts = [t("needs {end}", { end: train.end })];
  if (round.open_doubles.includes(train.name)) facts.push(t("open double"));
  if (train.marker) facts.push(t("marker on"));
  if (train.name !== MEXICAN) {
    facts.push(tn("{count} tile in hand", "{count} tiles in hand", round.hand_sizes[seat]));
    if (view.seats[seat].stand_in) facts.push(t("a bot is playing"));
    else if (!view.seats[seat].bot && !view.seats[seat].connected) facts.push(t("away"));
    if (turnOf(view) === seat) facts.push(t("to move"));
  }
  return `${trainTitle(view, train.name)}: ${facts.join(", ")}.`;
}

/** @param {TableView} view */
export function roundOutcome(view) {
  const { out = null, emptied = [] } = view.results.at(-1) ?? {};
  if (out === null) return t("The round is blocked.");
  const names = [out, ...emptied.filter((seat) => seat !== out)].map((seat) => nameOf(view, seat));
  return t("{name} went out.", { name: listed(names) });
}

/** The sheet has a column for each seat, so this says who else played its rounds. @param {TableView} view */
export function sheetNotes({ results, seats }) {
  return seats.flatMap(({ name: now }, seat) => {
    const roundsWhere = (/** @type {(result: ResultView) => boolean} */ holds) =>
      results.flatMap((result, index) => (holds(result) ? [String(index + 1)] : []));
    const earlier = [...new Set(results.map(({ players }) => players[seat]))].filter((name) => name !== now);
    const notes = earlier.map((name) => {
      const rounds = roundsWhere(({ players }) => players[seat] === name);
      const params = { name, now, rounds: listed(rounds) };
      return tn(
        "{name} played round {rounds} in {now}’s seat.",
        "{name} played rounds {rounds} in {now}’s seat.",
        rounds.length,
        params,
      );
    });
    const rounds = roundsWhere(
      (result) => result.players[seat] === now && result.stood_in_for.includes(seat),
    );
    const params = { name: now, rounds: listed(rounds) };
    const stoodIn = tn(
      "A bot moved for {name} in round {rounds}.",
      "A bot moved for {name} in rounds {rounds}.",
      rounds.length,
      params,
    );
    return rounds.length ? [...notes, stoodIn] : notes;
  });
}

/** @param {TableView} view */
export function gameOutcome(view) {
  const { winners } = view;
  if (!winners.length) return t("The game was ended before any round was finished.");
  if (winners.length > 1) return t("{names} share the win.", { names: namesOf(view, winners) });
  return winners[0] === soleSeat(view) ? t("You win!") : t("{name} wins!", { name: namesOf(view, winners) });
}
