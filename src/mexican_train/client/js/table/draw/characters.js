// What a bot says when a round has ended, and the next character to beat.
import { html } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { drawFace } from "../../parts/face.js";
import { levelOf } from "./board.js";

/** @import { Remark, TableView } from "../../messages.js" */

/** @param {Remark} remark @param {string} colour @param {string} title */
const speech = ({ bot, name, says }, colour, title) =>
  html(
    "p",
    { class: "remark" },
    drawFace({ name, colour, bot }),
    html("span", {}, html("b", {}, title), says),
  );

/** @param {TableView} view */
export const drawRemark = ({ remark, seats }) =>
  remark && speech(remark, seats.find(({ name }) => name === remark.name)?.colour ?? "slate", remark.name);

/** @param {TableView} view @param {string} tableId */
export const drawChallenger = ({ challenger }, tableId) =>
  challenger &&
  html(
    "form",
    { class: "challenger card stack", method: "post", action: `/t/${tableId}/again` },
    speech(challenger, "amber", `${challenger.name} · ${levelOf(challenger.bot)}`),
    html("input", { type: "hidden", name: "harder", value: "true" }),
    html("button", { class: "primary" }, t("Take on {name}", { name: challenger.name })),
  );
