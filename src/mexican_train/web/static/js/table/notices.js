// Things that need an answer: requests for seats, a player who is away, and the offer after a missed knock.
import { button, byId, html, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { send } from "./commands.js";
import { change, state } from "./state.js";
import { countdown } from "./status.js";

/** @import { RequestView, TableView } from "./messages.js" */
/** @typedef {{text: string, answers: Array<[string, () => unknown]>, seconds?: number | null}} Notice */

/** @param {TableView} view */
export function drawNotices(view) {
  const notices = [
    ...view.requests.map((request) => ofRequest(view, request)),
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

/** @param {TableView} view @param {RequestView} request @returns {Notice} */
function ofRequest(view, request) {
  const answer = (/** @type {boolean} */ agree) => () =>
    send({ type: "answer", request: request.key, agree });
  /** @type {Notice["answers"]} */
  const answers = [];
  if (request.may_agree) answers.push([t("Allow"), answer(true)]);
  const settled = request.name !== null && request.agreed && !request.yours;
  if (request.may_refuse && !settled)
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
