import { andThen, handle } from "../../lib/store.js";
import { viewKey } from "../../offline/keys.js";
import { CHANGES, settleChange } from "./changes.js";
import { withExpectedView } from "./expected.js";
import { KEYPAD } from "./keypad.js";
import { MANAGING, offerStarts } from "./managing.js";

/** @import { Timed } from "../../lib/types.js" */
/** @import { Event, Handlers, Pending, State, Step } from "../types.js" */

/** @param {string} padId @param {string} idPrefix @param {Pending[]} kept @param {State["lastSeen"]} lastSeen @returns {State} */
export const initialState = (padId, idPrefix, kept, lastSeen = null) => ({
  lastSeen,
  notOpened: "",
  isGone: false,
  padId,
  idPrefix,
  commandCount: 0,
  confirmed: null,
  view: null,
  online: false,
  turnedAway: "",
  unsent: kept.flatMap(({ command, text }) => (text === undefined ? [command] : [])),
  asked: [],
  setbacks: kept.flatMap(({ command, text, raced = false }) =>
    text === undefined ? [] : [{ command, text, raced }],
  ),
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
  view: (state, { view }) => [
    { ...state, confirmed: view, online: true, turnedAway: "" },
    { type: "keep-view", key: viewKey(state.padId), view },
    !state.view && { type: "show-round" },
  ],
  "not-opened": (state, { text }) => [{ ...state, notOpened: text }],
  "opening-eased": (state) => [{ ...state, notOpened: "" }, { type: "open-plainly" }],
  resized: (state) => [state],
  "turned-away": (state, { text, isGone }) => [
    { ...state, turnedAway: text, isGone, lastSeen: isGone ? state.lastSeen : null },
    isGone && { type: "mark-gone", padId: state.padId },
  ],
  forgotten: (state) => [
    state,
    ...[...state.unsent, ...state.setbacks.map(({ command }) => command)].map(
      ({ id }) => /** @type {const} */ ({ type: "keep-change", id, change: null }),
    ),
    { type: "remember", key: viewKey(state.padId), value: null },
    { type: "go-home" },
  ],
  "connection-lost": (state) => [
    {
      ...state,
      confirmed: state.confirmed ?? state.lastSeen,
      online: false,
      turnedAway: state.view ? "" : state.turnedAway,
    },
    // The notice takes the foot of the sheet, which is where the round being typed is.
    (!state.view || (state.online && state.dialog === "keypad")) && { type: "show-round" },
  ],
  answered(state, { command, refused }) {
    if (command.type === "set" || command.type === "add-player") return settleChange(state, command, refused);
    return [{ ...state, asked: state.asked.filter(({ id }) => id !== command.id) }];
  },
  "dialog-changed": (state, { id }) =>
    id === "players" ? offerStarts({ ...state, dialog: id }) : [{ ...state, dialog: id }],
};

/** @param {State} state @param {Timed<Event>} event @returns {Step} */
export const reduce = (state, event) =>
  andThen(handle(HANDLERS, state, event), (state) => [withExpectedView(state)]);
