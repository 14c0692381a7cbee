// What is new between one view and the next: shown in motion, heard, and read out.
import { t } from "../../lib/i18n.js";
import { isMyTurn, readMove } from "../notation.js";
import { beat } from "../questions.js";
import { whatToDo } from "../words/prompt.js";
import { hintStory, hubStory, takeBackStory, turnStory, turnsOf } from "../words/story.js";

/** @import { RoundView, TableView } from "../../messages.js" */
/** @import { Move } from "../notation.js" */
/** @import { Effect, Loaded } from "../types.js" */

// After a long gap the moves are read out, but not all shown at once.
const MOST_MOVES_SHOWN = 4;

/** @param {TableView | null} before @param {TableView} view */
export function newMoves(before, view) {
  const known = before?.round_number === view.round_number ? (before.round?.moves ?? []) : [];
  const moves = view.round?.moves ?? [];
  const first = moves.findIndex((move, index) => move !== known[index]);
  return before && first >= 0 ? moves.slice(first) : [];
}

/** @param {TableView | null} before @param {Loaded} state @returns {Effect[]} */
export function happenings(before, state) {
  const { view } = state;
  const hint = view.round?.hints[before?.round?.hints.length ?? Infinity];
  const lines = hint && hint.seat !== view.you ? [hintStory(view, hint.seat)] : [];
  const effects = signals(before, view);
  const { round } = view;
  if (round && before?.position !== view.position) {
    const texts = newMoves(before, view);
    const moves = texts.slice(-MOST_MOVES_SHOWN).map(readMove);
    effects.push(
      { type: "note-origins", moves, early: true },
      { type: "scroll-to", place: "playable" },
      ...moves.flatMap((move) => show(move, state, round)),
    );
    if (before?.round_number !== view.round_number && texts.length === round.moves.length)
      lines.push(hubStory(view, round));
    lines.push(...turnsOf(texts).map((turn) => turnStory(view, turn)));
    if (round.took_back !== null) lines.push(takeBackStory(view, round.took_back));
    if (isMyTurn(view) || view.phase !== "playing") lines.push(whatToDo(state));
  }
  for (const text of lines) effects.push({ type: "announce", text });
  return effects;
}

/** @param {Move} move @param {Loaded} state @param {RoundView} round @returns {Effect[]} */
function show(move, state, round) {
  const { action, seat } = move;
  if (action === "play") {
    const tiles = round.trains.find((train) => train.name === move.train)?.tiles ?? [];
    return [
      { type: "fly-played", move, fromEnd: tiles.indexOf(move.laid) - tiles.length },
      { type: "sound", name: "tile", afterMs: beat(state) * 0.8 },
    ];
  }
  if (action === "knock")
    return [
      { type: "shake", seat },
      { type: "sound", name: "knock" },
    ];
  if (action !== "draw" && action !== "miss") return [];
  const tile = seat === state.view.you && action === "draw" && round.drawn.at(-1);
  return [
    tile ? { type: "fly-drawn", tile } : { type: "fly-face-down", seat },
    { type: "sound", name: "draw" },
  ];
}

/** For somebody who is looking elsewhere. @param {TableView | null} before @param {TableView} view */
function signals(before, view) {
  /** @type {Effect[]} */
  const effects = [];
  if (before?.rematch === null && view.rematch && view.you !== null)
    effects.push({ type: "title", prefix: t("Rematch") }, { type: "sound", name: "turn" });
  const myTurn = isMyTurn(view);
  if (myTurn === (before !== null && isMyTurn(before))) return effects;
  effects.push({ type: "title", prefix: myTurn ? t("Your turn") : "" }, { type: "end-alert" });
  if (myTurn && view.round?.took_back !== view.you)
    effects.push({ type: "sound", name: "turn" }, { type: "alert-turn" });
  return effects;
}
