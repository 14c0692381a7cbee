// The big buttons near the thumb.
import { openDialog } from "../dialogs.js";
import { byId, find, html, icon, keyed, placeChildren, redraw } from "../dom.js";
import { t } from "../i18n.js";
import { settings } from "../settings.js";
import { knockDeadline, knocksAhead, pressKnock } from "./automatic.js";
import { arrangeForMe, showHint } from "./coach.js";
import { makeMove, play, send, sendOnce } from "./commands.js";
import { MEXICAN, may, trainsFor } from "./notation.js";
import { change, isScreen, state } from "./state.js";
import { countdown } from "./status.js";

/** @import { Child } from "../dom.js" */
/** @import { RoundView, TableView } from "../messages.js" */
/** @typedef {{key: string, label: string, run: () => unknown, style?: string, extra?: () => Child}} Action */

// More would not be readable on a phone. The lanes themselves offer the rest.
const MOST_PLAY_BUTTONS = 3;
const KNOCK_AHEAD_FROM = 2;
const DOUBLE_TAP_MS = 500;

/** @type {Action[]} */
let offered = [];

/** Do what a button that is on offer would do. @param {string} key */
export const runAction = (key) => offered.find((action) => action.key === key)?.run();

const buttonFor = keyed((key) => {
  const onclick = () => node.ariaDisabled === "true" || runAction(key);
  const node = html("button", { type: "button", "data-action": key.split(" ")[0], onclick });
  return node;
});

/** A choice that appears under a finger must not be made by the second half of a double tap. @param {HTMLElement} node */
function settleIn(node) {
  node.ariaDisabled = "true";
  setTimeout(() => node.removeAttribute("aria-disabled"), DOUBLE_TAP_MS);
}

/** @param {TableView} view */
export function drawActions(view) {
  offered = isScreen ? [] : actionsFor(view);
  const buttons = offered.map(({ key, label, style = "", extra }) => {
    const node = buttonFor(key);
    if (!node.isConnected && !style.includes("primary") && key !== "knock") settleIn(node);
    node.className = style;
    redraw(node, [label, style, extra && knockDeadline], () => [label, extra?.()]);
    return node;
  });
  placeChildren(byId("actions"), buttons);
}

/** @param {TableView} view @returns {Action[]} */
function actionsFor(view) {
  if (view.phase === "lobby") {
    const start = { key: "start", label: t("Start the game"), run: () => sendOnce({ type: "start" }) };
    return view.you === view.host ? [{ ...start, style: "primary" }] : [];
  }
  const ask = { key: "ask", label: t("You are watching. Ask for a seat"), run: () => openDialog("people") };
  const unseated = view.you === null && view.phase !== "over" && !view.requests.some((each) => each.yours);
  if (view.phase !== "playing" || !view.round) return [...afterRound(view), ...(unseated ? [ask] : [])];
  if (view.you === null) return unseated ? [ask] : [];
  const { key: seat, stand_in } = view.seats[view.you];
  if (!stand_in) return inRound(view, view.round);
  const back = () => send({ type: "stand-in", seat, on: false });
  return [{ key: "back", label: t("I am back: let me play"), run: back, style: "primary" }];
}

/** @param {TableView} view @param {RoundView} round @returns {Action[]} */
function inRound(view, round) {
  const ownFirst = (/** @type {string} */ train) =>
    train === String(view.you) ? 0 : train === MEXICAN ? 1 : 2;
  const trains = trainsFor(view, state.chosen).sort((a, b) => ownFirst(a) - ownFirst(b));
  /** @type {Action[]} */
  const actions = trains.slice(0, MOST_PLAY_BUTTONS).map((train) => ({
    key: `play ${train}`,
    label: playLabel(view, train),
    run: () => state.chosen && play(state.chosen, train),
    style: "primary",
  }));
  const style = may(view, "play") ? "" : "primary";
  const moves = { draw: t("Draw a tile"), pass: t("Pass"), stop: t("End my run") };
  for (const [key, label] of Object.entries(moves)) {
    if (may(view, key) && actions.length < MOST_PLAY_BUTTONS)
      actions.push({ key, label, run: () => makeMove(key), style });
  }
  if (round.may_take_back && !trains.length) {
    actions.unshift({
      key: "take-back",
      label: t("Take back"),
      run: () => sendOnce({ type: "take-back" }),
      style: "minor",
    });
  }
  const help = trains.length
    ? []
    : coaching(view, round).slice(0, Math.max(MOST_PLAY_BUTTONS - actions.length, 0));
  return [...knock(view, round), ...help, ...actions];
}

/** @param {TableView} view @param {RoundView} round @returns {Action[]} */
function coaching(view, round) {
  const hint = { key: "hint", label: t("Hint"), run: showHint, style: "minor" };
  const arrange = {
    key: "arrange",
    label: t("Arrange for me"),
    run: () => arrangeForMe(view),
    style: "minor",
  };
  return [
    ...(round.hand.length > 2 && view.purpose !== "lesson" ? [arrange] : []),
    ...(view.options.hints && round.legal.length > 1 && may(view, "play") ? [hint] : []),
  ];
}

/** @param {TableView} view @param {string} train */
function playLabel(view, train) {
  if (train === MEXICAN) return t("Play on the Mexican train");
  if (Number(train) === view.you) return t("Play on your train");
  return t("Play on {name}’s train", { name: view.seats[Number(train)].name });
}

/** @param {TableView} view @param {RoundView} round @returns {Action[]} */
function knock(view, round) {
  const due = may(view, "knock");
  if (!view.rules.knock_penalty || settings.autoKnock || !(due || round.hand.length === KNOCK_AHEAD_FROM))
    return [];
  const action = { key: "knock", run: () => pressKnock(view) };
  if (knocksAhead(view))
    return [{ ...action, label: t("You will knock"), style: "knock", extra: () => icon("tick") }];
  const extra = () => may(view, "miss") && countdown(knockDeadline);
  if (due) return [{ ...action, label: t("Knock"), style: "knock primary", extra }];
  if (view.purpose === "lesson") return [];
  return [{ ...action, label: t("Knock"), style: "knock" }];
}

/** @param {TableView} view @returns {Action[]} */
function afterRound(view) {
  const { lookingAtTable } = state;
  const label = lookingAtTable ? t("See the scores") : t("See the table");
  const look = { key: "look", label, run: () => change({ lookingAtTable: !lookingAtTable }) };
  // The next round is not offered until the scores have been seen, so a late tap cannot skip them.
  if (lookingAtTable) return [look];
  const actions = view.round ? [{ ...look, style: "minor" }] : [];
  if (view.phase === "over") return [...actions, ...rematch(view)];
  if (view.you === null) return actions;
  const { key: seat, stand_in } = view.seats[view.you];
  const ready = async () => {
    if (stand_in) await send({ type: "stand-in", seat, on: false });
    sendOnce({ type: "ready" });
  };
  const wanted = stand_in || view.awaited.includes(view.you);
  return wanted
    ? [...actions, { key: "ready", label: t("Next round"), run: ready, style: "primary" }]
    : actions;
}

/** @param {TableView} view @returns {Action[]} */
function rematch(view) {
  const playNow = () => find("#play-now", HTMLFormElement).submit();
  if (view.purpose === "lesson")
    return [{ key: "rematch", label: t("Play a real game"), run: playNow, style: "primary" }];
  if (view.purpose === "retry")
    return [{ key: "rematch", label: t("Back"), run: () => history.back(), style: "primary" }];
  if (view.you === null && !view.rematch) return [];
  const run = async () => {
    if (view.rematch || (await sendOnce({ type: "rematch" }))) location.assign(`/t/${state.view?.rematch}`);
  };
  return [
    { key: "rematch", label: view.rematch ? t("Go to the rematch") : t("Rematch"), run, style: "primary" },
  ];
}
