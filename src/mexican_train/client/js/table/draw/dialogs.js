// The dialogs whose content is drawn only while they are open.
import { all, button, byId, find, hasChanged, hideIf, html, redraw, setText } from "../../lib/dom.js";
import { decimal, t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { drawLaid, drawTile, spoken } from "../../parts/tile.js";
import { movesFrom } from "../notation.js";
import {
  hintStory,
  hubStory,
  takeBackStory,
  trainStory,
  trainTitle,
  turnStories,
  turnsOf,
} from "../words/story.js";

/** @import { Advice } from "../../messages.js" */
/** @import { Dispatch, State } from "../types.js" */

const MOVES_ADVISED = 3;

/** By the dialog's id. @type {Record<string, ((state: State, dispatch: Dispatch) => void) | undefined>} */
const CONTENTS = {
  train({ view, trainInDialog }) {
    const round = view?.round;
    const train = round?.trains.find(({ name }) => name === trainInDialog);
    if (!view || !round || !train) return;
    setText(byId("train-title"), trainTitle(view, train.name));
    setText(byId("train-state"), trainStory(view, round, train));
    redraw(byId("train-tiles"), [round.hub, train.tiles], () =>
      [doubleOf(round.hub), ...train.tiles].map((laid) => html("li", {}, drawLaid(laid), spoken(laid))),
    );
  },
  history({ view }) {
    const round = view?.round;
    if (!view || !round) return;
    const asides = [
      ...new Set(round.hints.map(({ seat }) => hintStory(view, seat))),
      ...(round.took_back === null ? [] : [takeBackStory(view, round.took_back)]),
    ];
    redraw(byId("history-list"), [view.round_number, round.moves, round.takeovers, asides], () =>
      [hubStory(view, round), ...turnStories(view, round, turnsOf(movesFrom(round))), ...asides].map((line) =>
        html("li", {}, line),
      ),
    );
  },
  hint({ hint }, dispatch) {
    redraw(byId("hint-plan"), hint, () => (hint && hint !== "thinking" ? drawPlan(hint.plan) : []));
    redraw(byId("hint-moves"), hint, () =>
      hint === "thinking"
        ? [html("li", {}, t("Thinking…"))]
        : (hint?.moves
            .slice(0, MOVES_ADVISED)
            .map((advice, place) => drawAdvice(advice, place, hint.position, dispatch)) ?? []),
    );
  },
  rules: ({ rulesPage }) =>
    redraw(byId("rules-text"), rulesPage, () =>
      all("main > .card", new DOMParser().parseFromString(rulesPage, "text/html")),
    ),
  confirm({ confirming }) {
    setText(byId("confirm-text"), confirming?.question ?? "");
    setText(byId("confirm-yes"), confirming?.yes ?? "");
  },
  nudge({ nudge }) {
    find("#nudge-text", HTMLTextAreaElement).value = nudge;
  },
  "my-seat"({ privateLink }) {
    hideIf("private-link", !privateLink);
    if (!privateLink || !hasChanged(byId("private-link"), privateLink.url)) return;
    find("#private-url", HTMLInputElement).value = privateLink.url;
    find("#private-qr", HTMLImageElement).src = privateLink.qr;
  },
};

/** @param {State} state @param {Dispatch} dispatch */
export function drawDialogs(state, dispatch) {
  for (const node of all("[data-refusal]"))
    setText(node, node.closest("dialog")?.id === state.dialog ? state.dialogRefusal : "");
  // A hint names tiles, so it must not stay in the page for the next person at a shared device.
  if (!state.hint) CONTENTS.hint?.(state, dispatch);
  if (state.dialog) CONTENTS[state.dialog]?.(state, dispatch);
}

/** @param {import("../../messages.js").Plan} plan */
function drawPlan({ train }) {
  const cars = train.map((laid) => html("li", {}, drawLaid(laid), spoken(laid)));
  const about = t("“Your train” above is the longest that your hand makes. The other tiles are spares.");
  return train.length
    ? [html("p", { class: "note" }, about), html("ol", { class: "whole-train" }, ...cars)]
    : [html("p", { class: "note" }, t("No tile in your hand fits your train, so all are spares."))];
}

/** @param {Advice} advice @param {number} place @param {number} position @param {Dispatch} dispatch */
function drawAdvice({ move, laid, text, cost, error, why }, place, position, dispatch) {
  const price = t("Costs about {cost} points", { cost: decimal(cost) });
  const make = () => dispatch({ type: "advice-taken", move, position });
  return html(
    "li",
    {},
    html(
      "div",
      { class: "advice-head row centred" },
      laid && drawTile(laid),
      html(
        "p",
        {},
        html("b", {}, text),
        html(
          "small",
          {},
          !place ? t("Best") : cost <= Math.max(error, 1) ? `${t("About as good.")} ${price}` : price,
        ),
      ),
      button(`hint ${move}`, t("Play"), make, {
        class: !place && "primary",
        "aria-label": `${t("Play")}: ${text}`,
      }),
    ),
    html("ul", { class: "plain-list" }, ...why.map((reason) => html("li", {}, reason))),
  );
}
