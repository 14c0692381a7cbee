import { button, byId, hasChanged, hideIf, html, placeChildren, redraw, setText } from "../../lib/dom.js";
import { moment, t } from "../../lib/i18n.js";
import { reactions } from "../state/chat.js";

/** @import { React } from "../../messages.js" */
/** @import { Chat, Dispatch, Loaded } from "../types.js" */

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawChat({ view, chat }, dispatch) {
  const { lines, unread, bubble } = chat;
  const alone = view.seats.filter((seat) => !seat.bot).length <= Math.max(view.yours.length, 1);
  hideIf("chat-button", view.you === null || (alone && !lines.length && view.phase !== "lobby"));
  for (const id of ["say", "reactions"]) hideIf(id, view.you === null);
  hideIf("unread", !unread);
  setText(byId("unread"), String(unread));
  byId("chat-button").ariaLabel = unread ? t("Chat, {count} unread", { count: unread }) : t("Chat");
  hideIf("bubble", !bubble);
  setText(byId("bubble"), bubble);
  drawLines(chat);
  redraw(byId("reactions"), null, () =>
    Object.entries(reactions()).map(([code, text]) =>
      button(code, text, () =>
        dispatch({ type: "react", reaction: /** @type {React["reaction"]} */ (code) }),
      ),
    ),
  );
}

/** Old lines keep their nodes, so a new one does not disturb somebody who is reading or selecting. @param {Chat} chat */
function drawLines({ lines, latest, unsent }) {
  const log = byId("chat-lines");
  if (!hasChanged(log, [latest, unsent])) return;
  const drawn = new Map([...log.children].map((node) => [Number(node.getAttribute("data-seq")), node]));
  const nodes = lines.map(
    ({ seq, at, name, text, mine }) =>
      drawn.get(seq) ??
      html(
        "p",
        { class: mine && "mine", "data-seq": seq },
        html("b", {}, name),
        " ",
        html("bdi", {}, text),
        " ",
        html("small", { class: "unbroken" }, moment(at)),
      ),
  );
  const waiting = unsent.map((text) =>
    html("p", { class: "mine unsent" }, html("bdi", {}, text), " ", html("small", {}, t("Sending…"))),
  );
  placeChildren(log, [...nodes, ...waiting]);
}
