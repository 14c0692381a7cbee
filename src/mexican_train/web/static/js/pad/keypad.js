// Entering one score: as a number, as a sum, or by tapping the tiles that were left.
import { closeDialogs, isOpen, openDialog } from "../dialogs.js";
import { all, byId, closest, find, setText } from "../dom.js";
import { t } from "../i18n.js";
import { tilePicker } from "../picker.js";
import { doubleOf, numbersOf } from "../tile.js";
import { cellValue, setCell, state } from "./state.js";
import { roundName } from "./words.js";

/** @import { PadView, SetCell } from "../messages.js" */

const field = find("#sum", HTMLInputElement);
let cell = { what: /** @type {const} */ ("score"), slot: 0, player: 0 };
/** What was there when the keypad opened. @type {SetCell["value"]} */
let was = null;
/** The first key replaces an earlier score, as on a calculator. */
let untouched = true;
/** @type {string[]} */
let tiles = [];
let showTiles = (/** @type {string[]} */ _tiles) => {};

/** @param {number} slot @param {number} player */
export function openKeypad(slot, player) {
  const { view } = state;
  if (!view) return;
  cell = { what: "score", slot, player };
  [was, untouched, tiles] = [cellValue(cell), true, []];
  setText(byId("keypad-title"), `${view.players[player].name} · ${roundName(view, slot)}`);
  showTiles = tilePicker(byId("picker"), view.set, (tile) => toggleTile(view, tile));
  write(String(was ?? ""));
  if (!isOpen("keypad")) openDialog("keypad");
  field.focus();
  field.select();
}

/** The sum that is typed: null for blank, and NaN if it is not one. */
function typed() {
  const text = field.value.replace(/\s/g, "").replace(/[−–]/g, "-").replace(/[+-]$/, "");
  if (!field.value.trim()) return null;
  return /^-?\d+([+-]\d+)*$/.test(text)
    ? (text.match(/-?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0)
    : Number.NaN;
}

/** @param {string} text */
function write(text) {
  if (field.value !== text) field.value = text;
  field.scrollLeft = field.scrollWidth;
  setText(byId("sum-total"), /\d\s*[+-]\s*\d/.test(text) && !Number.isNaN(typed()) ? `= ${typed()}` : "");
  question("", false);
}

/** @param {string} text @param {boolean} mayInsist */
function question(text, mayInsist) {
  setText(byId("doubt"), text);
  byId("insist").hidden = !mayInsist;
}

/** @param {PadView} view @param {string} tile */
function toggleTile(view, tile) {
  tiles = tiles.includes(tile) ? tiles.filter((each) => each !== tile) : [...tiles, tile];
  showTiles(tiles);
  untouched = false;
  write(
    tiles.map((each) => numbersOf(each).reduce((one, other) => one + other) || view.double_blank).join("+"),
  );
}

/** @param {PadView} view @param {number} score */
function doubtAbout(view, score) {
  const { slot, player } = cell;
  const others = view.players.map((_, other) =>
    other === player ? null : cellValue({ what: "score", slot, player: other }),
  );
  const zeros = others.filter((other) => other === 0).length;
  if (tiles.includes(doubleOf(slot)))
    return t("{tile} is the hub, so nobody can be left with it.", { tile: doubleOf(slot) });
  if (score < 0) return t("Tiles cannot add up to less than 0. Is it a bonus?");
  if (score + others.reduce((/** @type {number} */ sum, other) => sum + Number(other), 0) > view.heaviest_set)
    return t("That makes more points in this round than the whole set has.");
  if (score > view.heaviest_deal)
    return t("That is more than the {hand} heaviest tiles together.", { hand: view.hand });
  if (score > 0 && cellValue({ what: "outcome", slot, player: null }) === player)
    return t("{name} is marked as having gone out, which scores 0.", { name: view.players[player].name });
  if (score === 0 && zeros >= (view.double_blank ? 1 : 2))
    return t("Somebody else already has 0, and only one can go out.");
  return "";
}

/** @param {{insist?: boolean, wentOut?: boolean}} how */
function save({ insist = false, wentOut = false }) {
  const [{ view }, score] = [state, typed()];
  if (!view) return;
  if (Number.isNaN(score) || Math.abs(score ?? 0) > 9999)
    return question(t("Type a number up to 9999, or a sum such as 12+7+20."), false);
  const doubt = score !== null && score !== was && !insist && doubtAbout(view, score);
  byId("insist").onclick = () => save({ insist: true, wentOut });
  if (doubt) return question(doubt, true);
  const outcome = { what: /** @type {const} */ ("outcome"), slot: cell.slot, player: null };
  setCell(cell, score, was);
  if (wentOut) setCell(outcome, cell.player);
  else if (cellValue(outcome) === cell.player && (score === null || score > 0)) setCell(outcome, null);
  const next = was === null && score !== null ? nextBlank(view) : undefined;
  if (next === undefined) close();
  else openKeypad(cell.slot, next);
}

function close() {
  closeDialogs();
  all(`[data-cell="${cell.slot} ${cell.player}"]`)[0]?.focus({ preventScroll: true });
}

/** @param {PadView} view */
function nextBlank(view) {
  const { slot } = cell;
  const absent = view.sheet.find((round) => round.slot === slot)?.scores.map((score) => score === "absent");
  return view.players
    .map((_, step) => (cell.player + 1 + step) % view.players.length)
    .find(
      (player) =>
        view.players[player].editable &&
        !absent?.[player] &&
        cellValue({ what: "score", slot, player }) === null,
    );
}

byId("keys").addEventListener("click", ({ target }) => {
  const key = closest(target, "[data-press]")?.dataset.press;
  if (!key) return;
  const text = untouched && /\d/.test(key) ? "" : field.value;
  [untouched, tiles] = [false, []];
  showTiles(tiles);
  write(key === "erase" ? text.slice(0, -1) : text + key);
});
field.addEventListener("input", () => {
  [untouched, tiles] = [false, []];
  showTiles(tiles);
  write(field.value);
});
byId("keypad-form").addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.name === "entry")) return;
  byId("keys").hidden = target.value !== "keys";
  byId("by-tiles").hidden = target.value === "keys";
});
byId("keypad-form").addEventListener("submit", (event) => {
  event.preventDefault();
  save({});
});
byId("went-out").addEventListener("click", () => {
  tiles = [];
  write("0");
  save({ wentOut: true });
});
