// Every event of the table comes through here.
import { andThen, handle } from "../../lib/store.js";
import { actionsFor } from "../offers/actions.js";
import { AUTOMATIC, expireKnock, planAutomaticMove, sharePace } from "./automatic.js";
import { CHAT } from "./chat.js";
import { COACH } from "./coach.js";
import { COMMANDS, refuse } from "./commands.js";
import { DIALOGS } from "./dialogs.js";
import { HAND } from "./hand.js";
import { SEATS } from "./seats.js";
import { SOCKET } from "./socket.js";

/** @import { Timed } from "../../lib/types.js" */
/** @import { Event, Handlers, State, Step } from "../types.js" */

const DOUBLE_TAP_MS = 500;

/** @type {Handlers} */
const HANDLERS = {
  ...AUTOMATIC,
  ...CHAT,
  ...COACH,
  ...COMMANDS,
  ...DIALOGS,
  ...HAND,
  ...SEATS,
  ...SOCKET,
  answered(state, { sending, refusal, now }) {
    const free = { ...state, moving: state.moving && !sending.once };
    const next = refusal === null ? sending.ifDone : sending.ifRefused;
    return andThen(refusal === null ? [free] : refuse(free, refusal), (state) =>
      next ? handle(HANDLERS, state, { ...next, now }) : [state],
    );
  },
  "settings-changed": (state, { settings }) => [{ ...state, settings }],
  "visibility-changed": (state, { hidden }) => [{ ...state, hidden }],
  resized: (state) => [state],
  "action-tapped"(state, { key, now }) {
    const action = !state.settling.includes(key) && actionsFor(state).find((each) => each.key === key);
    return action ? handle(HANDLERS, state, { ...action.event, now }) : [state];
  },
  "action-settled": (state, { key }) => [
    { ...state, settling: state.settling.filter((each) => each !== key) },
  ],
  "look-toggled": (state) => [{ ...state, lookingAtTable: !state.lookingAtTable }],
  "look-ended": (state, { position }) => [
    state.view?.position === position ? { ...state, lookingAtTable: false } : state,
  ],
  leave: (state, { to }) => [state, { type: "navigate", to }],
  "read-out": (state, { text }) => [state, { type: "announce", text }],
  "focus-moved": (state, { among, step }) => [state, { type: "focus-next", among, step }],
};

/** A choice that appears under a finger must not be made by the second half of a double tap. @param {State} before @param {State} state @returns {Step} */
function settleNewActions(before, state) {
  const known = actionsFor(before).map(({ key }) => key);
  const keys = actionsFor(state)
    .filter(({ key, style }) => !known.includes(key) && !style?.includes("primary") && key !== "knock")
    .map(({ key }) => key);
  /** @type {Step} */
  const step = [keys.length ? { ...state, settling: [...state.settling, ...keys] } : state];
  for (const key of keys)
    step.push({
      type: "timer",
      name: `settle ${key}`,
      ms: DOUBLE_TAP_MS,
      event: { type: "action-settled", key },
    });
  return step;
}

/** The event's own step, and then those that any event may make due. @param {State} before @param {Timed<Event>} event @returns {Step} */
export const reduce = (before, event) =>
  andThen(
    handle(HANDLERS, before, event),
    expireKnock,
    (state) => planAutomaticMove(state, event.now),
    sharePace,
    (state) => settleNewActions(before, state),
  );
