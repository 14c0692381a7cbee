// Chat and quick reactions. A new line shows for a moment in the top bar, where it covers no tile.
import { closeDialogs, isOpen } from "../dialogs.js";
import { button, byId, find, html, setText } from "../dom.js";
import { t } from "../i18n.js";
import { announce } from "./announce.js";
import { send } from "./commands.js";
import { onSubmit } from "./people.js";
import { sound } from "./sound.js";
import { state } from "./state.js";

/** @import { ChatLine, React, TableView } from "../messages.js" */

const SHOWN_MS = 5000;
const LINES_KEPT = 200;

/** Sent as codes, so that each person reads them in their own language. @type {Record<React["reaction"], string>} */
const REACTIONS = {
  "well-played": t("Well played!"),
  "oh-no": t("Oh no!"),
  "ha-ha": t("Ha ha!"),
  thinking: t("Let me think…"),
  thanks: t("Thank you!"),
  "back-soon": t("Back soon"),
};

const log = byId("chat-lines");
/** @type {number | null} */
let latest = null;
let unread = 0;
let hiding = 0;

/** @param {ChatLine[]} lines */
export function receiveChat(lines) {
  const isHistory = latest === null;
  for (const line of lines.filter(({ seq }) => seq > (latest ?? 0))) {
    const text = line.reaction ? REACTIONS[line.reaction] : (line.text ?? "");
    const mine = line.seat === state.view?.seats[state.view.you ?? -1]?.key;
    log.append(html("p", { class: mine && "mine" }, html("b", {}, line.name), " ", html("bdi", {}, text)));
    if (!isHistory) showBriefly(`${line.name}: ${text}`, mine);
  }
  latest = Math.max(latest ?? 0, lines.at(-1)?.seq ?? 0);
  while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
  if (state.view) drawChat(state.view);
}

/** @param {string} text @param {boolean} mine */
function showBriefly(text, mine) {
  announce(text);
  if (!mine) sound("chat");
  if (isOpen("chat")) return;
  if (!mine) unread++;
  const bubble = byId("bubble");
  setText(bubble, text);
  bubble.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => {
    bubble.hidden = true;
  }, SHOWN_MS);
}

/** @param {TableView} view */
export function drawChat(view) {
  const alone = view.seats.filter((seat) => !seat.bot).length < 2;
  byId("chat-button").hidden = alone && !log.children.length;
  byId("say").hidden = byId("reactions").hidden = view.you === null;
  byId("unread").hidden = !unread;
  setText(byId("unread"), String(unread));
  byId("chat-button").ariaLabel = unread ? t("Chat, {count} unread", { count: unread }) : t("Chat");
}

byId("chat").addEventListener("opened", () => {
  unread = 0;
  log.scrollTop = log.scrollHeight;
  if (state.view) drawChat(state.view);
});

byId("reactions").append(
  ...Object.entries(REACTIONS).map(([code, text]) =>
    button(code, text, () => {
      closeDialogs();
      send({ type: "react", reaction: /** @type {React["reaction"]} */ (code) });
    }),
  ),
);

onSubmit("say", async (text) => {
  const input = find("#say input", HTMLInputElement);
  input.value = "";
  if (!(await send({ type: "say", text }))) input.value ||= text;
});
