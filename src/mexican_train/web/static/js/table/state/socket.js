// What the socket brings: a new view, a refusal, or silence.
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { readMove } from "../notation.js";
import { beat } from "../questions.js";
import { refuse } from "./commands.js";
import { takeInHand } from "./hand.js";
import { happenings, newMoves } from "./happenings.js";
import { toldAfter } from "./seats.js";

/** @import { TableView } from "../../messages.js" */
/** @import { Handlers, State, Step } from "../types.js" */

/** @param {State} state @param {{view: TableView, now: number}} event @returns {Step} */
function receiveView(state, { view, now }) {
  const { view: before, chosen } = state;
  const mine = newMoves(before, view)
    .map(readMove)
    .filter((move) => move.seat === view.you);
  const moved = before?.position !== view.position;
  const justEnded = before?.phase === "playing" && view.phase !== "playing" && !view.ended_early;
  const sameRound = view.phase === "playing" && before?.round_number === view.round_number;
  const after = {
    ...state,
    view,
    viewAt: now,
    online: true,
    told: toldAfter(state, view, now),
    chosen: !mine.length && sameRound && chosen && view.round?.hand.includes(chosen) ? chosen : null,
    refusal: moved || !state.online ? "" : state.refusal,
    lookingAtTable: justEnded || (state.lookingAtTable && !moved),
    offerAutoKnock: mine.length ? mine.some((move) => move.action === "miss") : state.offerAutoKnock,
  };
  /** @type {Step} */
  const step = [after, ...happenings(before, after)];
  if (justEnded)
    step.push(
      { type: "sound", name: "end" },
      {
        type: "timer",
        name: "look",
        ms: beat(state) * 3.5,
        event: { type: "look-ended", position: view.position },
      },
    );
  if (state.isScreen && view.rematch) step.push({ type: "navigate", to: "rematch-screen" });
  return andThen(step, takeInHand);
}

/** @satisfies {Partial<Handlers>} */
export const SOCKET = {
  view: receiveView,
  "turned-away": (state, { text }) => refuse({ ...state, turnedAway: text }, text),
  "connection-lost": (state) => [
    { ...state, online: false },
    state.online && { type: "announce", text: t("The connection is lost. Reconnecting…") },
  ],
};
