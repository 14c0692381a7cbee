// What is new between one view and the next: shown in motion, heard, and read out.
import { all } from "../dom.js";
import { announce } from "./announce.js";
import { slotOf } from "./hand.js";
import { laneOf } from "./lanes.js";
import { beat, flyFaceDown, flyIn, shake } from "./motion.js";
import { isMyTurn, readMove } from "./notation.js";
import { whatToDo } from "./prompt.js";
import { sound } from "./sound.js";
import { change, state } from "./state.js";
import { hintStory, hubStory, takeBackStory, turnStory, turnsOf } from "./story.js";

/** @import { RoundView, TableView } from "../messages.js" */
/** @import { Move } from "./notation.js" */

// After a long gap the moves are read out, but not all shown at once.
const MOST_MOVES_SHOWN = 4;

/** @param {TableView | null} before @param {TableView} view */
function newMoves(before, view) {
  const known = before?.round_number === view.round_number ? (before.round?.moves ?? []) : [];
  const moves = view.round?.moves ?? [];
  const first = moves.findIndex((move, index) => move !== known[index]);
  return before && first >= 0 ? moves.slice(first) : [];
}

/** @param {TableView} view */
export function receiveView(view) {
  const before = state.view;
  const texts = newMoves(before, view);
  const moves = texts.map(readMove);
  const mine = moves.filter((move) => move.seat === view.you);
  const justEnded = before?.phase === "playing" && view.phase !== "playing" && !view.ended_early;
  const origins = new Map(moves.map((move) => [move, originOf(move, view)]));
  const moved = before?.position !== view.position;
  change({
    view,
    viewAt: performance.now(),
    online: true,
    chosen: mine.length ? null : stillChosen(before, view),
    refusal: moved || !state.online ? "" : state.refusal,
    lookingAtTable: justEnded || (state.lookingAtTable && !moved),
    offerAutoKnock: mine.length ? mine.some((move) => move.action === "miss") : state.offerAutoKnock,
  });
  const hint = view.round?.hints[before?.round?.hints.length ?? Infinity];
  if (hint && hint.seat !== view.you) announce(hintStory(view, hint.seat));
  if (!view.round || !moved) return;
  for (const move of moves.slice(-MOST_MOVES_SHOWN)) show(move, view, view.round, origins.get(move));
  readOut(before, view, view.round, texts);
  if (justEnded) {
    sound("end");
    setTimeout(
      () => state.view?.position === view.position && change({ lookingAtTable: false }),
      beat() * 3.5,
    );
  }
}

/** @param {TableView | null} before @param {TableView} view */
function stillChosen(before, view) {
  const sameRound = view.phase === "playing" && before?.round_number === view.round_number;
  return sameRound && state.chosen && view.round?.hand.includes(state.chosen) ? state.chosen : null;
}

/** @param {Move} move @param {TableView} view */
function originOf(move, view) {
  const fromHand = move.seat === view.you && move.tile && slotOf(move.tile).isConnected;
  return (fromHand ? slotOf(move.tile) : laneOf(String(move.seat)).children[1]).getBoundingClientRect();
}

/** @param {Move} move @param {TableView} view @param {RoundView} round @param {DOMRect | undefined} origin */
function show(move, view, round, origin) {
  const owner = laneOf(String(move.seat));
  if (move.action === "play" && origin) {
    const tiles = round.trains.find((train) => train.name === move.train)?.tiles ?? [];
    flyIn(all(".tile", laneOf(move.train)).at(tiles.indexOf(move.laid) - tiles.length), origin);
    setTimeout(() => sound("tile"), beat() * 0.8);
  } else if (move.action === "knock") {
    shake(owner);
    sound("knock");
  } else if (move.action === "draw" || move.action === "miss") {
    const drawn = move.seat === view.you && move.action === "draw" && round.hand.at(-1);
    if (drawn) {
      slotOf(drawn).scrollIntoView({ block: "nearest" });
      flyIn(slotOf(drawn).children[0], all("#boneyard")[0].getBoundingClientRect());
    } else flyFaceDown(owner.children[1]);
    sound("draw");
  }
}

/** @param {TableView | null} before @param {TableView} view @param {RoundView} round @param {string[]} moves */
function readOut(before, view, round, moves) {
  if (before?.round_number !== view.round_number && moves.length === round.moves.length) {
    announce(hubStory(view, round));
  }
  for (const turn of turnsOf(moves)) announce(turnStory(view, turn));
  if (round.took_back !== null) announce(takeBackStory(view, round.took_back));
  if (isMyTurn(view) || view.phase !== "playing") announce(whatToDo(view));
}
