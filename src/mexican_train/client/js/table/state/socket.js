// What the socket brings: a new view, a refusal, or silence.
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { beat } from "../questions.js";
import { refuse } from "./commands.js";
import { explainRule } from "./explaining.js";
import { takeInHand } from "./hand.js";
import { happenings, newMoves } from "./happenings.js";
import { stopLayingAfterTakeBack } from "./run.js";
import { toldAfter } from "./seats.js";
import { handOver } from "./sharing.js";
import { noteView, sayIfLooking } from "./visits.js";

/** @import { TableView } from "../../messages.js" */
/** @import { Handlers, State, Step } from "../types.js" */

/** @param {State} state @param {{view: TableView, now: number}} event @returns {Step} */
export function receiveView(state, { view, now }) {
  const { view: before, chosen } = state;
  const mine = newMoves(before, view).filter((move) => view.yours.includes(move.seat));
  const moved = before?.position !== view.position;
  const changed = moved || before.seq !== view.seq;
  const justEnded = before?.phase === "playing" && view.phase !== "playing" && !view.ended_early;
  const sameRound = view.phase === "playing" && before?.round_number === view.round_number;
  const after = {
    ...state,
    view,
    viewAt: now,
    online: true,
    hint: moved ? null : state.hint,
    told: toldAfter(state, view, now),
    chosen: !mine.length && sameRound && chosen && view.round?.hand.includes(chosen) ? chosen : null,
    // A refusal comes after the view that it is about, so any later change may have removed its cause.
    refusal: changed || !state.online ? "" : state.refusal,
    dialogRefusal: changed ? "" : state.dialogRefusal,
    lookingAtTable: justEnded || (state.lookingAtTable && !moved),
    // On a shared device the offer would reach the next person, and the setting would knock for everybody.
    offerAutoKnock:
      view.yours.length === 1 &&
      (mine.length ? mine.some((move) => move.action === "miss") : state.offerAutoKnock),
    coveredAt: view.covered && before && !before.covered ? now : state.coveredAt,
  };
  /** @type {Step} */
  const step = [after, ...happenings(before, after)];
  if (justEnded)
    step.push(
      { type: "sound", name: view.winners.some((seat) => view.yours.includes(seat)) ? "win" : "end" },
      {
        type: "timer",
        name: "look",
        ms: beat(state) * 3.5,
        event: { type: "look-ended", position: view.position },
      },
    );
  if (state.hidden && !(state.online && before?.you !== null)) step.push(sayIfLooking(after));
  if (state.isScreen && view.rematch) step.push({ type: "navigate", to: "rematch-screen" });
  return andThen(
    step,
    (state) => handOver(state, view.covered && !before?.covered),
    (state) => (moved ? stopLayingAfterTakeBack(state) : [state]),
    takeInHand,
    (state) => explainRule(state, mine.length > 0),
    (state) => noteView(state, before),
  );
}

/** @satisfies {Partial<Handlers>} */
export const SOCKET = {
  // A device that has been shut out must not go on showing a hand.
  "turned-away": (state, { text, code }) => [
    ...refuse({ ...state, turnedAway: text }, text),
    code === "shut-out" && { type: "navigate", to: "home" },
  ],
  "connection-lost": (state) => [
    { ...state, online: false },
    state.online && { type: "announce", text: t("The connection is lost. Reconnecting…") },
  ],
};
