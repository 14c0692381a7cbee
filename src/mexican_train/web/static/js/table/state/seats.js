// Asking for a seat, keeping it, and being told what has become of it.
import { t } from "../../lib/i18n.js";
import { refuse, send } from "./commands.js";
import { sendIfSure } from "./dialogs.js";

/** @import { TableView } from "../../messages.js" */
/** @import { Handlers, State } from "../types.js" */

/** What the person is told once this view has replaced the state's. @param {State} state @param {TableView} view @param {number} now */
export function toldAfter({ view: before, viewAt, told }, view, now) {
  const unread = before?.position !== view.position && view.phase === "between-rounds" ? "" : told;
  if (!before) return unread;
  if (view.you === null) return withoutSeat(before, view) || unread;
  if (before.you === null) return "";
  if (view.host === view.you && before.host !== before.you) return t("You are now the host.");
  const [stoodIn, standsIn] = [before.seats[before.you].stand_in, view.seats[view.you].stand_in];
  const ranOut = before.turn_seconds_left !== null && now > viewAt + (before.turn_seconds_left - 1) * 1000;
  if (standsIn && !stoodIn)
    return ranOut ? t("Your time ran out, so a bot is playing your hand.") : t("A bot is playing your hand.");
  const gone = before.seats.find(({ key, bot }) => !bot && !view.seats.some((seat) => seat.key === key));
  if (gone && view.phase !== "lobby") return t("{name} has left. A bot has the seat.", { name: gone.name });
  return stoodIn && !standsIn ? "" : unread;
}

/** @param {TableView} before @param {TableView} view */
function withoutSeat(before, view) {
  const asks = (/** @type {TableView} */ each) => each.requests.some((request) => request.yours);
  if (before.you === null)
    return asks(before) && !asks(view) && t("Your request for a seat has been turned down or cancelled.");
  const moved = view.seats.some((seat) => seat.key === before.seats[before.you ?? 0].key);
  return moved ? t("Your seat is now on another device.") : t("You no longer have a seat at this table.");
}

/** @param {State} state @param {{seat: string, name: string}} request */
const askForSeat = (state, { seat, name }) =>
  send(state, { command: { type: "ask", seat, name }, ifDone: { type: "close-dialog" } });

/** @satisfies {Partial<Handlers>} */
export const SEATS = {
  "told-read": (state) => [{ ...state, told: "" }],
  "take-over": (state, { seat }) => [state, { type: "read-name", seat }],
  "seat-asked": askForSeat,
  "name-given": (state, { name }) =>
    state.view?.you === null
      ? askForSeat(state, { seat: state.view.seats.find(({ bot }) => bot)?.key ?? "", name })
      : send(state, { command: { type: "rename", name } }),
  "end-game": (state) =>
    sendIfSure(state, {
      question: t("The game ends for everyone, and only finished rounds count."),
      yes: t("End the game"),
      command: { type: "end" },
    }),
  "link-wanted": (state) => [
    state,
    { type: "request", method: "POST", path: `/t/${state.tableId}/link`, reply: { type: "link-made" } },
  ],
  "link-made": (state, { answer, refusal }) =>
    refusal ? refuse(state, refusal.text) : [{ ...state, privateLink: answer }],
  "forget-devices": (state) =>
    sendIfSure(
      { ...state, privateLink: null },
      {
        question: t("Your other devices and your private link will no longer open this seat."),
        yes: t("Keep it here only"),
        command: { type: "forget-devices" },
      },
    ),
};
