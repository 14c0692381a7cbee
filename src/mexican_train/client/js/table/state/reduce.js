// Every event of the table comes through here.
import { andThen, handle } from "../../lib/store.js";
import { actionsFor } from "../offers/actions.js";
import { AUTOMATIC, expireKnock, keepKnockInView, planAutomaticMove, sharePace } from "./automatic.js";
import { CATCHING_UP } from "./catching-up.js";
import { CHAT, shareReading } from "./chat.js";
import { COACH } from "./coach.js";
import { COMMANDS, refuse } from "./commands.js";
import { DIALOGS } from "./dialogs.js";
import { HAND } from "./hand.js";
import { expireLaying, RUN } from "./run.js";
import { SEATS } from "./seats.js";
import { keepPersonal } from "./sharing.js";
import { SOCKET } from "./socket.js";
import { VISITS } from "./visits.js";

/** @import { Timed } from "../../lib/types.js" */
/** @import { Event, Handlers, State, Step } from "../types.js" */

// Nobody passes a device on faster, so a press before then is the last person's.
const PASSING_MS = 700;

/** @type {Handlers} */
const HANDLERS = {
  ...AUTOMATIC,
  ...CATCHING_UP,
  ...CHAT,
  ...COACH,
  ...COMMANDS,
  ...DIALOGS,
  ...HAND,
  ...RUN,
  ...SEATS,
  ...SOCKET,
  ...VISITS,
  answered(state, { sending, refusal, now }) {
    const free = { ...state, moving: state.moving && !sending.once };
    const next = refusal === null ? sending.ifDone : sending.ifRefused;
    return andThen(refusal === null ? [free] : refuse(free, refusal), (state) =>
      next ? handle(HANDLERS, state, { ...next, now }) : [state],
    );
  },
  "settings-changed": (state, { settings }) => [{ ...state, settings }],
  resized: (state) => [state],
  "action-tapped"(state, { key, now }) {
    if (key === "uncover" && now - state.coveredAt < PASSING_MS) return [state];
    const action = actionsFor(state).find((offered) => offered.key === key);
    return action?.event ? handle(HANDLERS, state, { ...action.event, now }) : [state];
  },
  "look-toggled": (state) => [{ ...state, lookingAtTable: !state.lookingAtTable }],
  "look-ended": (state, { position }) => [
    state.view?.position === position ? { ...state, lookingAtTable: false } : state,
  ],
  leave: (state, { to }) => [state, { type: "navigate", to }],
  "read-out": (state, { text }) => [state, { type: "announce", text }],
  "focus-moved": (state, { among, step }) => [state, { type: "focus-next", among, step }],
};

/** The event's own step, and then those that any event may make due. @param {State} before @param {Timed<Event>} event @returns {Step} */
export const reduce = (before, event) =>
  andThen(
    handle(HANDLERS, before, event),
    expireKnock,
    expireLaying,
    keepKnockInView,
    (state) => planAutomaticMove(state, event.now),
    sharePace,
    shareReading,
    keepPersonal,
  );
