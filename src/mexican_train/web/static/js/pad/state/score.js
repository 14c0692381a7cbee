// Reading a typed score, and doubting one that is unlikely.
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { cellValue, outcomeCell, scoreCell } from "./cells.js";

/** @import { Keypad, Loaded } from "../types.js" */

/** A number or a sum: null for blank, and NaN if it is neither. @param {string} typed */
export function sumOf(typed) {
  if (!typed.trim()) return null;
  const text = typed.replace(/\s/g, "").replace(/[−–]/g, "-").replace(/[+-]$/, "");
  return /^-?\d+([+-]\d+)*$/.test(text)
    ? (text.match(/-?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0)
    : Number.NaN;
}

/** @param {Loaded} state @param {Keypad} keypad @param {number} score */
export function doubtAbout(state, { slot, player, tiles }, score) {
  const { view } = state;
  const others = view.players.map((_, other) =>
    other === player ? null : cellValue(state, scoreCell(slot, other)),
  );
  const zeros = others.filter((other) => other === 0).length;
  if (tiles.includes(doubleOf(slot)))
    return t("{tile} is the hub, so nobody can be left with it.", { tile: doubleOf(slot) });
  if (score < 0) return t("Tiles cannot add up to less than 0. Is it a bonus?");
  if (score + others.reduce((/** @type {number} */ sum, other) => sum + Number(other), 0) > view.heaviest_set)
    return t("That makes more points in this round than the whole set has.");
  if (score > view.heaviest_deal)
    return t("That is more than the {hand} heaviest tiles together.", { hand: view.hand });
  if (score > 0 && cellValue(state, outcomeCell(slot)) === player)
    return t("{name} is marked as having gone out, which scores 0.", { name: view.players[player].name });
  if (score === 0 && zeros >= (view.double_blank ? 1 : 2))
    return t("Somebody else already has 0, and only one can go out.");
  return "";
}
