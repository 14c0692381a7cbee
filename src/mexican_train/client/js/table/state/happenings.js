// What is new between one view and the next: shown in motion, heard, and read out.
import { t } from "../../lib/i18n.js";
import { isMyTurn, movesFrom } from "../notation.js";
import { beat } from "../questions.js";
import { whatToDo } from "../words/prompt.js";
import { hintStory, hubStory, takeBackStory, turnStory, turnsOf } from "../words/story.js";

/** @import { RoundView, TableView } from "../../messages.js" */
/** @import { Told } from "../notation.js" */
/** @import { Effect, Loaded } from "../types.js" */

// After a long gap the moves are read out, but not all shown at once.
const MOST_MOVES_SHOWN = 4;

/** @param {TableView | null} before @param {TableView} view */
export function newMoves(before, view) {
  const known = before?.round_number === view.round_number ? (before.round?.moves ?? []) : [];
  const moves = view.round?.moves ?? [];
  const first = moves.findIndex((move, index) => move !== known[index]);
  return before && view.round && first >= 0 ? movesFrom(view.round, first) : [];
}

/** @param {TableView | null} before @param {Loaded} state @returns {Effect[]} */
export function happenings(before, state) {
  const { view } = state;
  const hint = view.round?.hints[before?.round?.hints.length ?? Infinity];
  const lines = hint && !view.yours.includes(hint.seat) ? [hintStory(view, hint.seat)] : [];
  const effects = signals(before, view);
  const { round } = view;
  if (round && before?.position !== view.position) {
    const told = newMoves(before, view);
    const moves = told.slice(-MOST_MOVES_SHOWN);
    effects.push(
      { type: "note-origins", moves, early: true },
      { type: "scroll-to", place: "playable" },
      ...moves.flatMap((move) => show(move, state, round)),
    );
    if (before?.round_number !== view.round_number && told.length === round.moves.length)
      lines.push(hubStory(view, round));
    if (before && before.round_number !== view.round_number && !round.moves.length)
      effects.push(...findHub(state, round));
    lines.push(...turnsOf(told).map((turn) => turnStory(view, turn)));
    if (round.took_back !== null) lines.push(takeBackStory(view, round.took_back));
    if (isMyTurn(view) || view.phase !== "playing") lines.push(whatToDo(state));
  }
  if (before?.covered && !view.covered) {
    effects.push({ type: "scroll-to", place: "playable" });
    lines.push(whatToDo(state));
  }
  for (const text of lines) effects.push({ type: "announce", text });
  return effects;
}

/** @param {Told} move @param {Loaded} state @param {RoundView} round @returns {Effect[]} */
function show(move, state, round) {
  const { action, seat, events } = move;
  /** @type {Effect[]} */
  const effects = [];
  if (action === "play")
    effects.push({ type: "fly-played", move }, { type: "sound", name: "tile", afterMs: beat(state) * 0.9 });
  if (action === "knock") effects.push({ type: "knock-on-table", seat }, { type: "sound", name: "knock" });
  const draws = events.filter(({ kind }) => kind === "drew").length;
  if (draws) {
    const own = seat === state.view.you ? round.drawn.slice(-draws) : [];
    for (const tile of own) effects.push({ type: "fly-drawn", tile });
    if (!own.length) effects.push({ type: "fly-face-down", seat });
    effects.push({ type: "sound", name: "draw" });
  }
  if (events.some(({ kind }) => kind === "marker-on"))
    effects.push(
      { type: "roll-marker", seat },
      { type: "sound", name: "whistle", afterMs: beat(state) * 0.5 },
    );
  return effects;
}

/** Everyone draws, if need be, and the hub leaves its holder's rack. @param {Loaded} state @param {RoundView} round @returns {Effect[]} */
function findHub(state, round) {
  const drew = new Set(round.events.flatMap(({ kind, seat = 0 }) => (kind === "drew" ? [seat] : [])));
  const afterMs = drew.size ? beat(state) * 1.5 : 0;
  /** @type {Effect[]} */
  const effects = [...drew].map((seat) => ({ type: "fly-face-down", seat }));
  if (state.view.rules.hub !== "countdown") effects.push({ type: "fly-hub", seat: round.starter, afterMs });
  return [...effects, { type: "sound", name: "tile", afterMs: afterMs + beat(state) }];
}

/** For somebody who is looking elsewhere. @param {TableView | null} before @param {TableView} view */
function signals(before, view) {
  /** @type {Effect[]} */
  const effects = [];
  if (before?.rematch === null && view.rematch && view.you !== null)
    effects.push({ type: "title", prefix: t("Rematch") }, { type: "sound", name: "turn" });
  const myTurn = isMyTurn(view);
  if (myTurn === (before !== null && isMyTurn(before)) && (!myTurn || before?.you === view.you))
    return effects;
  effects.push({ type: "title", prefix: myTurn ? t("Your turn") : "" }, { type: "end-alert" });
  if (myTurn && view.round?.took_back !== view.you)
    effects.push({ type: "sound", name: "turn" }, { type: "alert-turn" });
  return effects;
}
