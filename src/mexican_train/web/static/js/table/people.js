// The seats, in the lobby and during a game, with what this person may do about each.
import { closeDialogs } from "../dialogs.js";
import { button, byId, find, html, icon, redraw, setText } from "../dom.js";
import { t } from "../i18n.js";
import { remember } from "../storage.js";
import { send, sendIfSure } from "./commands.js";
import { isScreen, state } from "./state.js";

/** @import { SeatView, TableView } from "../messages.js" */

/** @param {TableView} view */
export function drawPeople(view) {
  const hosting = view.you === view.host;
  const shown = [view.seats, view.you, view.host, view.phase, view.requests.map((each) => each.yours)];
  redraw(byId("people-seats"), shown, () => view.seats.map((_, seat) => drawSeat(view, seat, "people")));
  byId("rename").hidden = view.you === null && !view.seats.some((seat) => seat.bot);
  byId("no-free-seat").hidden = !byId("rename").hidden || view.phase === "lobby";
  byId("rename-button").hidden = view.you === null;
  byId("my-seat-button").hidden = view.you === null;
  byId("end-game").hidden = !hosting || view.phase === "over";
  if (view.phase !== "lobby") return;
  redraw(byId("lobby-seats"), shown, () => view.seats.map((_, seat) => drawSeat(view, seat, "lobby")));
  redraw(byId("lobby-rules"), view.rule_words, () => view.rule_words.map((line) => html("li", {}, line)));
  byId("join").hidden = view.you !== null || isScreen;
  byId("lobby-invitation").hidden = !hosting && !isScreen;
  byId("add-bot").hidden = byId("change-rules").hidden = !hosting;
  setText(byId("welcome"), t("{name} invites you to play", { name: view.seats[view.host].name }));
}

/** @param {TableView} view @param {number} number @param {string} where */
function drawSeat(view, number, where) {
  const seat = view.seats[number];
  const facts = [
    number === view.you && t("you"),
    number === view.host && t("host"),
    seat.bot ? t("bot, {level}", { level: levelOf(seat.bot) }) : seat.connected ? t("here") : t("away"),
    seat.stand_in && t("a bot is playing"),
  ];
  const offers = isScreen ? [] : view.you === null ? forStranger(view, seat, where) : forPlayer(view, number);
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
      ...offers.map(({ label, run, symbol }) =>
        button(`${where} ${seat.key} ${label}`, symbol ? icon(symbol) : label, run, {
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

/** @typedef {{label: string, run: () => void, symbol?: string}} Offer */

/** @param {TableView} view @param {SeatView} seat @param {string} where @returns {Offer[]} */
function forStranger(view, seat, where) {
  // A new guest must not mistake the button for the way in. The menu still offers it.
  if (where === "lobby" && seat.connected) return [];
  if (view.requests.some((request) => request.yours) || view.phase === "over") return [];
  const ask = async (name = "") => (await send({ type: "ask", seat: seat.key, name })) && closeDialogs();
  if (!seat.bot) return [{ label: t("This is my seat"), run: () => ask() }];
  const takeOver = () => {
    const input = find("#rename input", HTMLInputElement);
    if (!input.reportValidity()) return;
    remember("name", input.value);
    ask(input.value);
  };
  return view.phase === "lobby" ? [] : [{ label: t("Take over"), run: takeOver }];
}

/** @param {TableView} view @param {number} number @returns {Offer[]} */
function forPlayer(view, number) {
  const { key: seat, name, bot, stand_in } = view.seats[number];
  const [hosting, mine, lobby] = [view.you === view.host, number === view.you, view.phase === "lobby"];
  if (view.phase === "over" || !(hosting || mine)) return [];
  /** @type {Offer[]} */
  const offers = [];
  if (!bot && !lobby) {
    const label = stand_in ? t("Stop the bot") : t("Let a bot play");
    offers.push({ label, run: () => send({ type: "stand-in", seat, on: !stand_in }) });
  }
  if (!bot && !mine) offers.push({ label: t("Make host"), run: () => send({ type: "make-host", seat }) });
  if (lobby && hosting && number > 0) {
    offers.push({ label: t("Move up"), symbol: "up", run: () => moveUp(view, number) });
  }
  if (bot && lobby)
    offers.push({ label: t("Remove"), symbol: "close", run: () => send({ type: "remove", seat }) });
  if (!bot && view.seats.filter((each) => !each.bot).length > 1) {
    const question = mine
      ? t("Leave this table for good?")
      : t("Remove {name} from this table for good?", { name });
    const label = mine ? t("Leave") : t("Remove");
    const text = lobby ? question : `${question} ${t("A bot gets the seat.")}`;
    offers.push({
      label,
      symbol: mine ? undefined : "close",
      run: () => sendIfSure(text, label, { type: "remove", seat }),
    });
  }
  return offers;
}

/** @param {TableView} view @param {number} number */
function moveUp(view, number) {
  const seats = view.seats.map((seat) => seat.key);
  seats.splice(number - 1, 2, seats[number], seats[number - 1]);
  send({ type: "order", seats });
}

/** @param {string} id @param {(value: string) => void} submit */
export function onSubmit(id, submit) {
  const form = find(`#${id}`, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(String([...new FormData(form).values()][0]));
  });
}

onSubmit("join", (name) => send({ type: "join", name }));
onSubmit("add-bot", (bot) => send({ type: "add-bot", bot }));
onSubmit("rename", async (name) => {
  if (state.view?.you !== null) return send({ type: "rename", name });
  const seat = state.view.seats.find(({ bot }) => bot)?.key ?? "";
  if (await send({ type: "ask", seat, name })) closeDialogs();
});
// The game may start while a guest is still typing.
find("#join input", HTMLInputElement).addEventListener("input", () => {
  find("#rename input", HTMLInputElement).value = find("#join input", HTMLInputElement).value;
});
byId("end-game").addEventListener("click", () =>
  sendIfSure(t("The game ends for everyone, and only finished rounds count."), t("End the game"), {
    type: "end",
  }),
);
