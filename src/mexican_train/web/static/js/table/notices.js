// Things that need an answer or must not be missed: requests for seats, absence, and what became of your seat.
import { button, byId, html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { send } from "./commands.js";
import { change, state } from "./state.js";
import { countdown } from "./status.js";

/** @import { RequestView, TableView } from "../messages.js" */
/** @typedef {{text: string, answers: Array<[string, () => unknown]>, seconds?: number | null}} Notice */

/** @param {TableView} view */
export function drawNotices(view) {
  const notices = [
    ...ofChange(),
    ...view.requests
      .filter((request) => !isSettled(request) || view.phase !== "playing")
      .map((request) => ofRequest(view, request)),
    ...ofRematch(view),
    ...ofAbsence(view),
    ...ofMiss(),
  ];
  const shown = [
    notices.map(({ text, answers }) => [text, answers.length]),
    view.requests.map((each) => each.key),
  ];
  redraw(byId("notices"), shown, () =>
    notices.map(({ text, answers, seconds }) =>
      html(
        "div",
        { class: "notice" },
        html("p", {}, text, seconds ? countdown(state.viewAt + seconds * 1000) : null),
        ...answers.map(([label, run]) => button(`${text} ${label}`, label, run)),
      ),
    ),
  );
}

/** Call it before the new view replaces the old. @param {TableView} view */
export function noteChanges(view) {
  if (state.view?.position !== view.position && view.phase === "between-rounds") state.told = "";
  state.told = (state.view && changeStory(state.view, view)) || state.told;
}

/** @param {TableView} before @param {TableView} view */
function changeStory(before, view) {
  const asks = (/** @type {TableView} */ each) => each.requests.some((request) => request.yours);
  if (view.you === null) {
    if (before.you === null)
      return asks(before) && !asks(view) && t("Your request for a seat has been turned down or cancelled.");
    const moved = view.seats.some((seat) => seat.key === before.seats[before.you ?? 0].key);
    return moved ? t("Your seat is now on another device.") : t("You no longer have a seat at this table.");
  }
  if (before.you === null) {
    state.told = "";
    return "";
  }
  if (view.host === view.you && before.host !== before.you) return t("You are now the host.");
  const ranOut =
    before.turn_seconds_left !== null &&
    performance.now() > state.viewAt + (before.turn_seconds_left - 1) * 1000;
  if (view.seats[view.you].stand_in && !before.seats[before.you].stand_in)
    return ranOut ? t("Your time ran out, so a bot is playing your hand.") : t("A bot is playing your hand.");
  if (!view.seats[view.you].stand_in && before.seats[before.you].stand_in) state.told = "";
  const gone = before.seats.find(({ key, bot }) => !bot && !view.seats.some((seat) => seat.key === key));
  return view.phase !== "lobby" && gone && t("{name} has left. A bot has the seat.", { name: gone.name });
}

/** @returns {Notice[]} */
const ofChange = () =>
  state.told ? [{ text: state.told, answers: [[t("OK"), () => change({ told: "" })]] }] : [];

/** @param {TableView} view @returns {Notice[]} */
const ofRematch = (view) =>
  view.rematch && view.you !== null
    ? [{ text: t("There is a rematch, and your seat is waiting."), answers: [] }]
    : [];

/** @param {RequestView} request */
const isSettled = (request) => request.name !== null && request.agreed && !request.yours;

/** @param {TableView} view @param {RequestView} request @returns {Notice} */
function ofRequest(view, request) {
  const answer = (/** @type {boolean} */ agree) => () =>
    send({ type: "answer", request: request.key, agree });
  /** @type {Notice["answers"]} */
  const answers = [];
  if (request.may_agree) answers.push([t("Allow"), answer(true)]);
  if (request.may_refuse && !isSettled(request))
    answers.push([request.yours ? t("Cancel") : t("Refuse"), answer(false)]);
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
  const standIn = () => send({ type: "stand-in", seat: away.key, on: true });
  return [{ text: t("{name} is away.", { name: away.name }), answers: [[t("Let a bot play"), standIn]] }];
}

/** @returns {Notice[]} */
function ofMiss() {
  if (!state.offerAutoKnock || settings.autoKnock) return [];
  return [
    {
      text: t("You missed the knock. Knock automatically from now on?"),
      answers: [
        [t("Yes"), () => changeSettings({ autoKnock: true })],
        [t("No"), () => change({ offerAutoKnock: false })],
      ],
    },
  ];
}
