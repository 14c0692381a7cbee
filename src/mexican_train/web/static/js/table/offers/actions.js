// The big buttons near the thumb.
import { t } from "../../lib/i18n.js";
import { MEXICAN, may, trainsFor } from "../notation.js";
import { isLoaded, knocksAhead } from "../questions.js";

/** @import { RoundView, TableView } from "../../messages.js" */
/** @import { Action, Command, Event, Loaded, State } from "../types.js" */

// More would not be readable on a phone. The lanes themselves offer the rest.
const MOST_PLAY_BUTTONS = 3;
const KNOCK_AHEAD_FROM = 2;

/** @param {string} key @param {string} label @param {Event} event @returns {Action} */
const primary = (key, label, event) => ({ key, label, event, style: "primary" });

/** @param {string} key @param {string} label @param {Event} event @returns {Action} */
const minor = (key, label, event) => ({ key, label, event, style: "minor" });

/** @param {Command} command @param {Event} [ifDone] @returns {Event} */
const sendOnce = (command, ifDone) => ({ type: "command", command, once: true, ifDone });

/** @param {string} seat @param {Event} [next] @returns {Event} */
const comeBack = (seat, next) => ({
  type: "command",
  command: { type: "stand-in", seat, on: false },
  ifDone: next,
  ifRefused: next,
});

/** @param {State} state @returns {Action[]} */
export function actionsFor(state) {
  if (!isLoaded(state) || state.isScreen) return [];
  const { view } = state;
  if (view.phase === "lobby")
    return view.you === view.host ? [primary("start", t("Start the game"), sendOnce({ type: "start" }))] : [];
  const unseated = view.you === null && view.phase !== "over" && !view.requests.some((each) => each.yours);
  /** @type {Action[]} */
  const ask = unseated
    ? [
        {
          key: "ask",
          label: t("You are watching. Ask for a seat"),
          event: { type: "open-dialog", id: "people" },
        },
      ]
    : [];
  if (view.phase !== "playing" || !view.round) return [...afterRound(state), ...ask];
  if (view.you === null) return ask;
  const { key: seat, stand_in } = view.seats[view.you];
  return stand_in
    ? [primary("back", t("I am back: let me play"), comeBack(seat))]
    : inRound(state, view.round);
}

/** @param {Loaded} state @param {RoundView} round @returns {Action[]} */
function inRound(state, round) {
  const { view, chosen } = state;
  const ownFirst = (/** @type {string} */ train) =>
    train === String(view.you) ? 0 : train === MEXICAN ? 1 : 2;
  const trains = trainsFor(view, chosen).sort((a, b) => ownFirst(a) - ownFirst(b));
  const actions = trains
    .slice(0, MOST_PLAY_BUTTONS)
    .map((train) =>
      primary(`play ${train}`, playLabel(view, train), { type: "play", tile: chosen ?? "", train }),
    );
  const style = may(view, "play") ? "" : "primary";
  const moves = { draw: t("Draw a tile"), pass: t("Pass"), stop: t("End my run") };
  for (const [key, label] of Object.entries(moves)) {
    if (may(view, key) && actions.length < MOST_PLAY_BUTTONS)
      actions.push({ key, label, event: { type: "move", move: key }, style });
  }
  if (round.may_take_back && !trains.length)
    actions.unshift(minor("take-back", t("Take back"), sendOnce({ type: "take-back" })));
  const help = trains.length
    ? []
    : coaching(view, round).slice(0, Math.max(MOST_PLAY_BUTTONS - actions.length, 0));
  return [...knock(state, round), ...help, ...actions];
}

/** @param {TableView} view @param {RoundView} round @returns {Action[]} */
function coaching(view, round) {
  const arranges = round.hand.length > 2 && view.purpose !== "lesson";
  const hints = view.options.hints && round.legal.length > 1 && may(view, "play");
  return [
    ...(arranges ? [minor("arrange", t("Arrange for me"), { type: "arrange-wanted" })] : []),
    ...(hints ? [minor("hint", t("Hint"), { type: "hint-wanted" })] : []),
  ];
}

/** @param {TableView} view @param {string} train */
function playLabel(view, train) {
  if (train === MEXICAN) return t("Play on the Mexican train");
  if (Number(train) === view.you) return t("Play on your train");
  return t("Play on {name}’s train", { name: view.seats[Number(train)].name });
}

/** @param {Loaded} state @param {RoundView} round @returns {Action[]} */
function knock(state, round) {
  const { view, settings, automatic } = state;
  const due = may(view, "knock");
  if (!view.rules.knock_penalty || settings.autoKnock || !(due || round.hand.length === KNOCK_AHEAD_FROM))
    return [];
  /** @type {Action} */
  const action = { key: "knock", label: t("Knock"), event: { type: "knock" }, style: "knock" };
  if (knocksAhead(state)) return [{ ...action, label: t("You will knock"), symbol: "tick" }];
  if (due)
    return [
      { ...action, style: "knock primary", deadline: may(view, "miss") ? automatic.deadline : undefined },
    ];
  return view.purpose === "lesson" ? [] : [action];
}

/** @param {Loaded} state @returns {Action[]} */
function afterRound({ view, lookingAtTable }) {
  // The next round is not offered until the scores have been seen, so a late tap cannot skip them.
  if (lookingAtTable) return [{ key: "look", label: t("See the scores"), event: { type: "look-toggled" } }];
  const actions = view.round ? [minor("look", t("See the table"), { type: "look-toggled" })] : [];
  if (view.phase === "over") return [...actions, ...rematch(view)];
  if (view.you === null) return actions;
  const { key: seat, stand_in } = view.seats[view.you];
  if (!stand_in && !view.awaited.includes(view.you)) return actions;
  const ready = sendOnce({ type: "ready" });
  return [...actions, primary("ready", t("Next round"), stand_in ? comeBack(seat, ready) : ready)];
}

/** @param {TableView} view @returns {Action[]} */
function rematch(view) {
  if (view.purpose === "lesson")
    return [primary("rematch", t("Play a real game"), { type: "leave", to: "real-game" })];
  if (view.purpose === "retry") return [primary("rematch", t("Back"), { type: "leave", to: "back" })];
  /** @type {Event} */
  const go = { type: "leave", to: "rematch" };
  if (view.rematch) return [primary("rematch", t("Go to the rematch"), go)];
  return view.you === null ? [] : [primary("rematch", t("Rematch"), sendOnce({ type: "rematch" }, go))];
}
