// Entering one score: as a number, as a sum, or by tapping the tiles that were left.
import { andThen } from "../../lib/store.js";
import { numbersOf, toggled } from "../../lib/tiles.js";
import { cellValue, outcomeCell, scoreCell } from "./cells.js";
import { setCell } from "./changes.js";
import { doubtAbout, outScore, pointsOf, sumOf, whyUnread } from "./score.js";

/** @import { Handlers, Keypad, State, Step } from "../types.js" */

/** @param {State} state @param {Partial<Keypad>} changes @returns {State} */
const withKeypad = (state, changes) => ({
  ...state,
  keypad: state.keypad && { ...state.keypad, ...changes },
});

/** @param {State} state @param {string} text @param {string[]} tiles */
const write = (state, text, tiles = []) =>
  withKeypad(state, { text, tiles, untouched: false, doubt: "", insist: null });

/** @param {State} state @param {number} slot @param {number} player @returns {Step} */
function open(state, slot, player) {
  if (!state.view) return [state];
  const was = cellValue(state, scoreCell(slot, player));
  const fresh = { untouched: true, tiles: [], shown: state.view.set, doubt: "", insist: null };
  return [
    {
      ...state,
      dialog: "keypad",
      keypad: { slot, player, was, text: typeof was === "number" ? String(was) : "", ...fresh },
    },
    state.dialog !== "keypad" && { type: "open-dialog", id: "keypad" },
    { type: "select-sum" },
  ];
}

/** @param {State} state @param {{insist?: boolean, wentOut?: boolean}} how @returns {Step} */
function save(state, { insist = false, wentOut = false }) {
  const { view, keypad } = state;
  if (!view || !keypad) return [state];
  const score = sumOf(keypad.text);
  if (Number.isNaN(score)) return [withKeypad(state, { doubt: whyUnread(keypad.text), insist: null })];
  const doubt =
    score !== null && score !== keypad.was && !insist && doubtAbout({ ...state, view }, keypad, score);
  return doubt
    ? [withKeypad(state, { doubt, insist: { wentOut } })]
    : enter(state, keypad, score, wentOut || (view.out_bonus > 0 && score === outScore(view)));
}

/** @param {State} state @param {Keypad} keypad @param {number | "absent" | null} score @param {boolean} wentOut @returns {Step} */
function enter(state, keypad, score, wentOut) {
  const { slot, player, was } = keypad;
  const outcome = outcomeCell(slot);
  const { out_bonus = 0, several_out = false } = state.view ?? {};
  const marked = cellValue(state, outcome);
  const noLongerOut = marked === player && (typeof score !== "number" || score > -out_bonus);
  // Of several who go out, the mark is the first's.
  const marks = wentOut && !(several_out && typeof marked === "number");
  return andThen(
    setCell(state, scoreCell(slot, player), score, was),
    (state) => (marks || noLongerOut ? setCell(state, outcome, marks ? player : null) : [state]),
    (state) => {
      const next = was === null && score !== null ? nextBlank(state, keypad) : undefined;
      return next === undefined
        ? [{ ...state, dialog: null }, { type: "close-dialog" }, { type: "focus-cell", slot, player }]
        : open(state, slot, next);
    },
  );
}

/** @param {State} state @param {Keypad} keypad */
function nextBlank(state, { slot, player: last }) {
  const players = state.view?.players ?? [];
  const scores = state.view?.sheet.find((round) => round.slot === slot)?.scores;
  return players
    .map((_, step) => (last + 1 + step) % players.length)
    .find((player) => players[player].editable && !players[player].removed && scores?.[player] === null);
}

/** @satisfies {Partial<Handlers>} */
export const KEYPAD = {
  "keypad-opened": (state, { slot, player }) => open(state, slot, player),
  "entry-chosen": (state, { entry }) => [{ ...state, entry }],
  "key-pressed"(state, { key }) {
    const text = !state.keypad || (state.keypad.untouched && /\d/.test(key)) ? "" : state.keypad.text;
    return [write(state, key === "erase" ? text.slice(0, -1) : text + key)];
  },
  typed: (state, { text }) => [write(state, text)],
  "number-shown": (state, { number }) => [withKeypad(state, { shown: number })],
  "tile-toggled"(state, { tile }) {
    const tiles = toggled(state.keypad?.tiles ?? [], tile);
    const { view } = state;
    const points = view ? tiles.map((each) => pointsOf(view, numbersOf(each))) : [];
    return [write(state, points.join("+"), tiles)];
  },
  "did-not-play": (state) => (state.keypad ? enter(state, state.keypad, "absent", false) : [state]),
  saved: (state) => save(state, {}),
  "went-out": (state) =>
    save(
      withKeypad(state, {
        text: String(state.view ? outScore(state.view) : 0),
        tiles: [],
        doubt: "",
        insist: null,
      }),
      { wentOut: true },
    ),
  insisted: (state) => save(state, { ...state.keypad?.insist, insist: true }),
};
