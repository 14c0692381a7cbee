import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { send } from "./commands.js";

/** @import { Confirmation, Handlers, State, Step } from "../types.js" */

const RULES_RETRY_MS = 2000;

/** @param {State} state @param {string | null} id @returns {Step} */
const entered = (state, id) => [
  {
    ...state,
    dialog: id,
    dialogRefusal: "",
    chat: id === "chat" ? { ...state.chat, unread: 0 } : state.chat,
  },
  (id === "chat" || id === "history") && { type: "scroll-to", place: id },
  // The rules open over the table, so that somebody who reads them is not taken to be away.
  id === "rules" && { type: "fetch-rules" },
];

/** @param {State} state @param {string} id @returns {Step} */
export const openDialog = (state, id) =>
  andThen([state, { type: "open-dialog", id }], (state) => entered(state, id));

/** @param {State} state @returns {Step} */
export const closeDialog = (state) => [...entered(state, null), { type: "close-dialog" }];

/** Ask before sending a command that cannot be undone. @param {State} state @param {Confirmation} confirming */
export const sendIfSure = (state, confirming) => openDialog({ ...state, confirming }, "confirm");

/** @satisfies {Partial<Handlers>} */
export const DIALOGS = {
  "open-dialog": (state, { id }) => openDialog(state, id),
  "close-dialog": closeDialog,
  "dialog-changed": (state, { id }) => (id === state.dialog ? [state] : entered(state, id)),
  confirm: (state, { question, yes, command }) => sendIfSure(state, { question, yes, command }),
  confirmed(state) {
    const command = state.confirming?.command;
    return command
      ? andThen(closeDialog({ ...state, confirming: null }), (state) => send(state, { command }))
      : [state];
  },
  "rules-wanted": (state) => [state, state.dialog === "rules" && { type: "fetch-rules" }],
  "rules-fetched"(state, { page }) {
    if (state.dialog !== "rules") return [state];
    if (page !== null) return [{ ...state, rulesPage: page, dialogRefusal: "" }];
    return [
      { ...state, dialogRefusal: t("The connection is lost. Reconnecting…") },
      { type: "timer", name: "rules", ms: RULES_RETRY_MS, event: { type: "rules-wanted" } },
    ];
  },
};
