// The seats, in the lobby and during a game.
import { button, byId, find, html, icon, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { seatOffers } from "../offers/seats.js";

/** @import { Dispatch, Loaded } from "../types.js" */

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawPeople(state, dispatch) {
  const { view, isScreen } = state;
  const hosting = view.you === view.host;
  const shown = [view.seats, view.you, view.host, view.phase, view.requests.map((each) => each.yours)];
  redraw(byId("people-seats"), shown, () =>
    view.seats.map((_, seat) => drawSeat(state, seat, "people", dispatch)),
  );
  byId("rename").hidden = view.you === null && !view.seats.some((seat) => seat.bot);
  byId("no-free-seat").hidden = !byId("rename").hidden || view.phase === "lobby";
  byId("rename-button").hidden = view.you === null;
  byId("my-seat-button").hidden = view.you === null;
  byId("end-game").hidden = !hosting || view.phase === "over";
  if (view.phase !== "lobby") return;
  redraw(byId("lobby-seats"), shown, () =>
    view.seats.map((_, seat) => drawSeat(state, seat, "lobby", dispatch)),
  );
  redraw(byId("lobby-rules"), view.rule_words, () => view.rule_words.map((line) => html("li", {}, line)));
  byId("join").hidden = view.you !== null || isScreen;
  byId("lobby-invitation").hidden = !hosting && !isScreen;
  byId("add-bot").hidden = byId("change-rules").hidden = !hosting;
  setText(byId("welcome"), t("{name} invites you to play", { name: view.seats[view.host].name }));
}

/** @param {Loaded} state @param {number} number @param {"lobby" | "people"} where @param {Dispatch} dispatch */
function drawSeat(state, number, where, dispatch) {
  const { view } = state;
  const seat = view.seats[number];
  const facts = [
    number === view.you && t("you"),
    number === view.host && t("host"),
    seat.bot ? t("bot, {level}", { level: levelOf(seat.bot) }) : seat.connected ? t("here") : t("away"),
    seat.stand_in && t("a bot is playing"),
  ];
  return html(
    "li",
    {},
    icon(seat.bot ? "bot" : seat.connected ? "tick" : "away"),
    html(
      "span",
      { class: "who-is" },
      html("b", {}, seat.name),
      html("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    html(
      "span",
      { class: "offers", role: "group", "aria-label": seat.name },
      ...seatOffers(state, number, where).map(({ label, event, symbol }) =>
        button(`${where} ${seat.key} ${label}`, symbol ? icon(symbol) : label, () => dispatch(event), {
          "aria-label": symbol && label,
          title: symbol && label,
          class: symbol && "round",
        }),
      ),
    ),
  );
}

/** @param {string} bot */
const levelOf = (bot) =>
  find(`#add-bot option[value="${bot}"]`, HTMLElement).textContent?.toLowerCase() ?? bot;
