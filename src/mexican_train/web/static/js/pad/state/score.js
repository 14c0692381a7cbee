// Reading a typed score, and doubting one that is unlikely.
import { t } from "../../lib/i18n.js";
import { doubleOf } from "../../lib/tiles.js";
import { cellValue, columnsOf, outcomeCell, scoreCell } from "./cells.js";

/** @import { Keypad, Loaded } from "../types.js" */

/** A number, or a sum such as 2×12+7: null for blank, and NaN if it is neither. @param {string} typed */
export function sumOf(typed) {
  if (!typed.trim()) return null;
  const text = typed
    .replace(/\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[x×·]/gi, "*")
    .replace(/[-+*]$/, "");
  if (!/^-?\d+([-+*]\d+)*$/.test(text)) return Number.NaN;
  const product = (/** @type {string} */ term) =>
    term.split("*").reduce((before, each) => before * Number(each), 1);
  return (text.match(/-?[\d*]+/g) ?? []).reduce((sum, term) => sum + product(term), 0);
}

/** @param {Loaded} state @param {Keypad} keypad @param {number} score */
export function doubtAbout(state, { slot, player, tiles }, score) {
  const { view } = state;
  if (view.totals_only) return "";
  const others = columnsOf(view).map((other) =>
    other === player ? null : cellValue(state, scoreCell(slot, other)),
  );
  const zeros = others.filter((other) => other === 0).length;
  if (tiles.includes(doubleOf(slot)))
    return t("{tile} is the hub, so nobody can be left with it.", { tile: doubleOf(slot) });
  if (score < 0) return t("Tiles cannot add up to less than 0. Is it a bonus?");
  if (
    score + others.reduce((/** @type {number} */ sum, other) => sum + (Number(other) || 0), 0) >
    view.heaviest_set
  )
    return t("That makes more points in this round than the whole set has.");
  if (score > view.heaviest_deal)
    return t("That is more than the {hand} heaviest tiles together.", { hand: view.hand });
  if (score > 0 && cellValue(state, outcomeCell(slot)) === player)
    return t("{name} is marked as having gone out, which scores 0.", { name: view.players[player].name });
  if (score === 0 && zeros >= (view.double_blank ? 1 : 2))
    return t("Somebody else already has 0, and only one can go out.");
  return "";
}
