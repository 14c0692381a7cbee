import { andThen, handle } from "../../lib/store.js";
import { CHANGES, settleChange } from "./changes.js";
import { withExpectedView } from "./expected.js";
import { KEYPAD } from "./keypad.js";
import { MANAGING, offerStarts, settleJoining } from "./managing.js";

/** @import { Timed } from "../../lib/types.js" */
/** @import { Event, Handlers, State, Step } from "../types.js" */

/** @param {string} padId @param {string} idPrefix @param {Partial<Pick<State, "unsent" | "setbacks">>} kept @returns {State} */
export const initialState = (padId, idPrefix, { unsent = [], setbacks = [] }) => ({
  padId,
  idPrefix,
  commandCount: 0,
  confirmed: null,
  view: null,
  online: false,
  turnedAway: "",
  unsent,
  asked: [],
  setbacks,
  dialog: null,
  keypad: null,
  entry: "keys",
  marking: null,
  starts: null,
  joinRefusal: "",
});

/** @type {Handlers} */
const HANDLERS = {
  ...CHANGES,
  ...KEYPAD,
  ...MANAGING,
  view: (state, { view }) => [{ ...state, confirmed: view, online: true, turnedAway: "" }],
  resized: (state) => [state],
  "turned-away": (state, { text }) => [{ ...state, turnedAway: text }],
  "connection-lost": (state) => [{ ...state, online: false, turnedAway: state.view ? "" : state.turnedAway }],
  answered(state, { command, refused }) {
    if (command.type === "set") return settleChange(state, command, refused);
    const answered = { ...state, asked: state.asked.filter(({ id }) => id !== command.id) };
    return command.type === "add-player" ? settleJoining(answered, refused) : [answered];
  },
  "dialog-changed": (state, { id }) =>
    id === "players" ? offerStarts({ ...state, dialog: id }) : [{ ...state, dialog: id }],
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) =>
  andThen(handle(HANDLERS, state, event), (state) => [withExpectedView(state)]);
