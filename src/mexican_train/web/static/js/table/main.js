import "../page.js";
import "./drag.js";
import "./keyboard.js";
import "./links.js";
import "./rules.js";
import { connect } from "../connection.js";
import { byId, setText } from "../dom.js";
import { t } from "../i18n.js";
import { settings } from "../settings.js";
import { drawActions } from "./actions.js";
import { announce } from "./announce.js";
import { takeInHand } from "./arrangement.js";
import { signalTurn } from "./attention.js";
import { planAutomaticMove } from "./automatic.js";
import { drawChat, receiveChat } from "./chat.js";
import { drawGuide } from "./coach.js";
import { send, showRefusal } from "./commands.js";
import { drawHand, fitHand } from "./hand.js";
import { receiveView } from "./happenings.js";
import { drawLanes, fitLanes } from "./lanes.js";
import { drawNotices, noteChanges } from "./notices.js";
import { drawPeople } from "./people.js";
import { drawScores } from "./scores.js";
import { change, isScreen, onChange, state, tableId } from "./state.js";
import { drawStatus } from "./status.js";

/** @import { TableView } from "../messages.js" */

let paceSent = "";

/** @param {TableView} view */
function drawFrame(view) {
  const trains = view.phase === "playing" || (state.lookingAtTable && view.round);
  const table = byId("table");
  table.dataset.showing = view.phase === "lobby" ? "lobby" : trains ? "trains" : "summary";
  table.dataset.position = String(view.position);
  table.classList.toggle("watching", view.you === null);
  table.ariaBusy = String(state.moving);
}

/** Bots keep to the slowest pace that anyone at the table has chosen. @param {TableView} view */
function sharePace(view) {
  if (view.you === null || view.phase === "over" || paceSent === settings.pace) return;
  paceSent = settings.pace;
  if (view.seats[view.you].pace !== settings.pace)
    setTimeout(() => send({ type: "pace", pace: settings.pace }));
}

for (const draw of [
  planAutomaticMove,
  drawFrame,
  drawNotices,
  drawGuide,
  drawLanes,
  drawHand,
  drawActions,
  drawStatus,
  drawScores,
  drawPeople,
  drawChat,
  fitHand,
  fitLanes,
  signalTurn,
  sharePace,
]) {
  onChange(draw);
}

addEventListener("resize", () => change());
document.addEventListener("settings", () => change());

connect(`/t/${tableId}/socket${isScreen ? "?screen=true" : ""}`, {
  message(message) {
    if (message.type === "view") {
      takeInHand(message);
      noteChanges(message);
      receiveView(message);
      if (isScreen && message.rematch) location.replace(`/t/${message.rematch}/screen`);
    } else if (message.type === "chat") receiveChat(message.lines);
    else if (message.type === "refused") {
      showRefusal(message.text);
      if (!state.view) setText(byId("prompt"), message.text);
    }
  },
  lost() {
    if (state.online) announce(t("The connection is lost. Reconnecting…"));
    change({ online: false });
  },
});
