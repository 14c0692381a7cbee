// Things that need an answer or must not be missed: requests for seats, absence, and what became of your seat.
import { t } from "../../lib/i18n.js";
import { sends } from "./seats.js";

/** @import { RequestView, TableView } from "../../messages.js" */
/** @import { Loaded, Notice } from "../types.js" */

/** @param {Loaded} state @returns {Notice[]} */
export const noticesFor = ({ view, told, offerAutoKnock, settings }) => [
  ...(told ? [ofChange(told)] : []),
  ...view.requests
    .filter((request) => !isSettled(request) || view.phase !== "playing")
    .map((request) => ofRequest(view, request)),
  ...ofRematch(view),
  ...ofAbsence(view),
  ...(offerAutoKnock && !settings.autoKnock ? [ofMiss()] : []),
];

/** @param {string} text @returns {Notice} */
const ofChange = (text) => ({ text, answers: [{ label: t("OK"), event: { type: "told-read" } }] });

/** @param {TableView} view @returns {Notice[]} */
const ofRematch = (view) =>
  view.rematch && view.you !== null
    ? [{ text: t("There is a rematch, and your seat is waiting."), answers: [] }]
    : [];

/** @param {RequestView} request */
const isSettled = (request) => request.name !== null && request.agreed && !request.yours;

/** @param {TableView} view @param {RequestView} request @returns {Notice} */
function ofRequest(view, request) {
  const answer = (/** @type {string} */ label, /** @type {boolean} */ agree) =>
    sends(label, { type: "answer", request: request.key, agree });
  /** @type {Notice["answers"]} */
  const answers = [];
  if (request.may_agree) answers.push(answer(t("Allow"), true));
  if (request.may_refuse && !isSettled(request))
    answers.push(answer(request.yours ? t("Cancel") : t("Refuse"), false));
  return { text: requestStory(view, request), answers, seconds: request.seconds_left };
}

/** @param {TableView} view @param {RequestView} request */
function requestStory(view, { seat, name, yours, agreed }) {
  const params = { name: name ?? "", seat: view.seats[seat].name };
  if (name !== null) {
    if (agreed) return t("{name} takes over from {seat} in the next round.", params);
    return yours
      ? t("Waiting for the host to let you in.")
      : t("{name} asks to take over from {seat}.", params);
  }
  if (agreed) return t("{seat}’s seat moves to a new device, unless somebody refuses.", params);
  if (yours) return t("Waiting for another player to confirm that you are {seat}.", params);
  if (seat === view.you) return t("Another device asks for your seat. Refuse if it is not yours.");
  return t("Somebody asks for {seat}’s seat. Allow it only if you know that it is {seat}.", params);
}

/** Only the host can let a bot play for somebody else. @param {TableView} view @returns {Notice[]} */
function ofAbsence(view) {
  const away = view.awaited
    .map((seat) => view.seats[seat])
    .find((seat) => !seat.bot && !seat.connected && !seat.stand_in);
  if (away === view.seats[view.host] && view.you !== null)
    return [{ text: t("The host is away. After three minutes, one of you becomes host."), answers: [] }];
  if (!away || view.you !== view.host) return [];
  const standIn = sends(t("Let a bot play"), { type: "stand-in", seat: away.key, on: true });
  return [{ text: t("{name} is away.", { name: away.name }), answers: [standIn] }];
}

/** @returns {Notice} */
const ofMiss = () => ({
  text: t("You missed the knock. Knock automatically from now on?"),
  answers: [
    { label: t("Yes"), event: { type: "auto-knock-answered", wanted: true } },
    { label: t("No"), event: { type: "auto-knock-answered", wanted: false } },
  ],
});
