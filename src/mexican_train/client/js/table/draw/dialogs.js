// The dialogs whose content is drawn only while they are open.
import { drawWholeTrain } from "../../board/draw.js";
import { all, byId, find, hasChanged, hideIf, html, redraw, setText } from "../../lib/dom.js";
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

/** @import { State } from "../types.js" */

/** By the dialog's id. @type {Record<string, ((state: State) => void) | undefined>} */
const CONTENTS = {
  train({ view, trainInDialog }) {
    const round = view?.round;
    const train = round?.trains.find(({ name }) => name === trainInDialog);
    if (!view || !round || !train) return;
    drawWholeTrain(trainTitle(view, train.name), trainStory(view, round, train), round.hub, train.tiles);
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

/** @param {State} state */
export function drawDialogs(state) {
  for (const node of all("[data-refusal]"))
    setText(node, node.closest("dialog")?.id === state.dialog ? state.dialogRefusal : "");
  if (state.dialog) CONTENTS[state.dialog]?.(state);
}
