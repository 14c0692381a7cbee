// Things that need an answer or must not be missed: requests for seats, absence, and what became of your seat.
import { t } from "../../lib/i18n.js";
import { isHost, movesFrom, soleSeat } from "../notation.js";
import { turnStory } from "../words/story.js";
import { sends } from "./seats.js";

/** @import { RequestView, TableView } from "../../messages.js" */
/** @import { Change, Loaded, Notice, Offer } from "../types.js" */

/** The most pressing first. @param {Loaded} state @returns {Notice[]} */
export const noticesFor = ({ view, told, offerAutoKnock, settings }) => [
  ...view.requests
    .filter((request) => !isSettled(request) || view.phase !== "playing")
    .map((request) => ofRequest(view, request)),
  ...(told ? ofChange(view, told) : []),
  ...(offerAutoKnock && !settings.autoKnock ? ofMiss(view) : []),
  ...ofAbsence(view),
  ...ofRematch(view),
];

/** @param {TableView} view @param {Change} told @returns {Notice[]} */
function ofChange(view, told) {
  const text = changeStory(view, told);
  return text ? [{ text, answers: [{ label: t("OK"), event: { type: "told-read" } }] }] : [];
}

/** False once it is no longer true. @param {TableView} view @param {Change} told */
export function changeStory(view, told) {
  const seatless = view.you === null && !view.requests.some((request) => request.yours);
  const stoodIn = view.seats[soleSeat(view) ?? -1]?.stand_in;
  switch (told.what) {
    case "turned-down":
      return seatless && t("Your request for a seat has been turned down or cancelled.");
    case "seat-moved":
      return seatless && t("Your seat is now on another device.");
    case "seat-lost":
      return seatless && t("You no longer have a seat at this table.");
    case "now-host":
      return isHost(view) && t("You are now the host.");
    case "timed-out":
      return stoodIn && t("Your time ran out, so a bot is playing your hand.");
    case "stood-in":
      return stoodIn && t("A bot is playing your hand.");
    case "left":
      return (
        Boolean(view.seats[told.seat]?.bot) && t("{name} has left. A bot has the seat.", { name: told.name })
      );
  }
}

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
  if (seat === soleSeat(view)) return t("Another device asks for your seat. Refuse if it is not yours.");
  return t("Somebody asks for {seat}’s seat. Allow it only if you know that it is {seat}.", params);
}

/** Only the host can let a bot play for somebody else. @param {TableView} view @returns {Notice[]} */
function ofAbsence(view) {
  const away = view.awaited
    .map((seat) => view.seats[seat])
    .find((seat) => !seat.bot && !seat.connected && !seat.stand_in);
  if (away === view.seats[view.host] && view.you !== null)
    return [{ text: t("The host is away. After three minutes, one of you becomes host."), answers: [] }];
  if (!away || !isHost(view)) return [];
  const standIn = sends(t("Let a bot play"), { type: "stand-in", seat: away.key, on: true });
  return [{ text: t("{name} is away.", { name: away.name }), answers: [standIn] }];
}

/** @param {TableView} view @returns {Notice[]} */
function ofMiss(view) {
  const misses = view.round ? movesFrom(view.round).filter(({ action }) => action === "miss") : [];
  const miss = misses.filter(({ seat }) => view.yours.includes(seat)).at(-1);
  if (!miss) return [];
  const answer = (/** @type {string} */ label, /** @type {boolean} */ wanted) =>
    /** @type {Offer} */ ({ label, event: { type: "auto-knock-answered", wanted } });
  const text = `${turnStory(view, [miss])} ${t("Knock automatically from now on?")}`;
  return [{ text, answers: [answer(t("Yes"), true), answer(t("No"), false)] }];
}
