import { byId, find, hasChanged, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { drawPicker } from "../../parts/picker.js";
import { longerScore } from "../state/keypad.js";
import { sumOf } from "../state/score.js";
import { roundName } from "../words.js";

/** @import { Dispatch, Loaded } from "../types.js" */

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawKeypad({ view, keypad, entry }, dispatch) {
  if (!keypad) return;
  const { slot, player, text, shown, tiles } = keypad;
  const field = find("#sum", HTMLInputElement);
  setText(byId("keypad-title"), `${view.players[player].name} · ${roundName(view, slot)}`);
  field.placeholder =
    view.sheet.find((round) => round.slot === slot)?.scores[player] === "absent" ? t("Did not play") : "";
  if (field.value !== text) field.value = text;
  if (hasChanged(field, text)) field.scrollLeft = field.scrollWidth;
  const isSum = /\d\s*[-+*x×]\s*\d/i.test(text) && !Number.isNaN(sumOf(text));
  setText(byId("sum-total"), isSum ? `= ${sumOf(text)}` : "");
  byId("keys").hidden = entry !== "keys";
  byId("by-tiles").hidden = entry === "keys";
  drawPicker(byId("picker"), { highest: view.set, shown, picked: tiles }, dispatch);
  setText(byId("doubt"), keypad.doubt);
  byId("insist").hidden = !keypad.insist;
  const [longer, name] = [longerScore({ view, keypad }), view.players[keypad.passed?.player ?? player].name];
  byId("longer").hidden = !longer;
  if (longer) setText(byId("longer"), t("I meant {score} for {name}", { score: longer, name }));
  const passed = !keypad.doubt && !longer && keypad.passed;
  setText(byId("passed"), passed ? t("Saved {score} for {name}", { score: passed.text, name }) : "");
}
