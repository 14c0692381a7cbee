// Entering one score: as a number, as a sum, or by tapping the tiles that were left.
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { numbersOf, toggled } from "../../lib/tiles.js";
import { cellValue, outcomeCell, scoreCell } from "./cells.js";
import { setCell } from "./changes.js";
import { doubtAbout, outScore, pointsOf, sumOf, whyUnread } from "./score.js";

/** @import { Handlers, Keypad, Loaded, State, Step } from "../types.js" */

/** After these two digits the keypad goes on by itself. 10 to 19 wait, since scores over 100 are common. */
const COMPLETE = /^[2-9]\d$/;
/** Somebody who has drawn tiles can have more than a whole deal. */
const RARE_SCORE = 299;

/** @param {State} state @param {Partial<Keypad>} changes @returns {State} */
const withKeypad = (state, changes) => ({
  ...state,
  keypad: state.keypad && { ...state.keypad, ...changes },
});

/** @param {State} state @param {string} text @param {string[]} tiles */
const write = (state, text, tiles = []) =>
  withKeypad(state, { text, tiles, untouched: false, doubt: "", insist: null });

/** What each of these tiles costs on this pad. @param {State} state @param {string[]} tiles */
export const costsOf = ({ view }, tiles) =>
  view ? tiles.map((tile) => pointsOf(view, numbersOf(tile))) : [];

/** @param {State} state @param {string[]} tiles */
const writeTiles = (state, tiles) => write(state, costsOf(state, tiles).join("+"), tiles);

/** @param {State} state @param {number} slot @param {number} player @returns {Step} */
function open(state, slot, player) {
  if (!state.view) return [state];
  const was = cellValue(state, scoreCell(slot, player));
  const fresh = { untouched: true, tiles: [], shown: state.view.set, doubt: "", insist: null, passed: null };
  return [
    {
      ...state,
      dialog: "keypad",
      keypad: { slot, player, was, text: typeof was === "number" ? String(was) : "", ...fresh },
    },
    state.dialog !== "keypad" && { type: "open-keypad" },
    { type: "show-round" },
    { type: "select-sum" },
  ];
}

/** @param {State} state @returns {Step} */
const reopen = (state) => [{ ...state, dialog: "keypad" }, { type: "open-keypad" }, { type: "select-sum" }];

/** @param {State} state @param {{insist?: boolean, wentOut?: boolean}} how @returns {Step} */
function save(state, { insist = false, wentOut = false }) {
  const { view, keypad } = state;
  if (!view || !keypad) return [state];
  const score = sumOf(keypad.text);
  if (Number.isNaN(score)) return [withKeypad(state, { doubt: whyUnread(keypad.text), insist: null })];
  if (!insist && !wentOut && longerScore({ view, keypad })) {
    const doubt = t("Is this {digit} for {name}?", {
      digit: keypad.text,
      name: view.players[keypad.player].name,
    });
    return [withKeypad(state, { doubt, insist: { wentOut } })];
  }
  const doubt =
    score !== null && score !== keypad.was && !insist && doubtAbout({ ...state, view }, keypad, score);
  return doubt
    ? [withKeypad(state, { doubt, insist: { wentOut } })]
    : enter(
        withKeypad(state, { doubt: "", insist: null }),
        keypad,
        score,
        wentOut || (view.out_bonus > 0 && score === outScore(view)),
      );
}

/** @param {State} state @param {Keypad} keypad @param {number | "absent" | null} score @param {boolean} wentOut @returns {Step} */
function enter(state, keypad, score, wentOut) {
  const { slot, player, was } = keypad;
  const outcome = outcomeCell(slot);
  // Of several who go out, the mark is the first's.
  const marks = wentOut && !(state.view?.several_out && typeof cellValue(state, outcome) === "number");
  return andThen(
    setCell(state, scoreCell(slot, player), score, was),
    (state) => (marks ? setCell(state, outcome, player) : [state]),
    (state) => {
      const next = score === null ? undefined : nextBlank(state, keypad);
      return next === undefined
        ? [{ ...state, dialog: null }, { type: "close-dialog" }, { type: "focus-cell", slot, player }]
        : open(state, slot, next);
    },
  );
}

/** The score that is meant if the one digit typed belongs to the player just passed, where it could. @param {Pick<Loaded, "view" | "keypad">} state */
export function longerScore({ view, keypad }) {
  if (!keypad?.passed || !/^\d$/.test(keypad.text)) return null;
  const score = Number(keypad.passed.text + keypad.text);
  return score > Math.max(view.heaviest_deal, RARE_SCORE) ? null : score;
}

/** Go back to the player just passed, and type on. @param {State} state @param {(text: string) => string} edit @returns {Step} */
function back(state, edit) {
  const { slot = 0, passed } = state.keypad ?? {};
  if (!passed) return [state];
  return andThen(open(state, slot, passed.player), (state) => [write(state, edit(passed.text))]);
}

/** @param {State} state @param {string} key @returns {Step} */
function press(state, key) {
  const { keypad } = state;
  if (!keypad) return [state];
  const edit = (/** @type {string} */ text) => (key === "erase" ? text.slice(0, -1) : text + key);
  // A minus may begin the next score, but no other sign can.
  if (keypad.passed && !keypad.text && !/[-\d]/.test(key)) return back(state, edit);
  if (/\d{5}/.test(edit(keypad.text)) && !keypad.untouched) return [state];
  const text = edit(keypad.untouched && /\d/.test(key) ? "" : keypad.text);
  const { player, was } = keypad;
  const isLast = nextBlank(state, keypad) === undefined;
  if (key === "erase" || !COMPLETE.test(text) || was !== null || isLast) return [write(state, text)];
  return andThen(save(write(state, text), {}), (state) => [
    state.keypad?.player === player ? state : withKeypad(state, { passed: { player, text } }),
  ]);
}

/** @param {State} state @param {Keypad} keypad */
function nextBlank(state, { slot, player: last }) {
  const players = state.view?.players ?? [];
  const scores = state.view?.sheet.find((round) => round.slot === slot)?.scores;
  return players
    .map((_, step) => (last + 1 + step) % players.length)
    .slice(0, -1)
    .find((player) => players[player].editable && !players[player].removed && scores?.[player] === null);
}

/** @satisfies {Partial<Handlers>} */
export const KEYPAD = {
  "keypad-opened"(state, { slot, player }) {
    // Tapping another cell saves what was typed, as in a spreadsheet.
    if (state.dialog !== "keypad" || state.keypad?.untouched || !state.keypad?.text)
      return open(state, slot, player);
    return andThen(save(state, {}), (state) => (state.keypad?.doubt ? [state] : open(state, slot, player)));
  },
  "entry-chosen": (state, { entry }) => [{ ...state, entry }, { type: "show-round" }],
  "key-pressed": (state, { key }) => press(state, key),
  lengthened: (state) =>
    andThen(
      back(state, (text) => text + state.keypad?.text),
      (state) => save(state, {}),
    ),
  typed: (state, { text }) => [write(state, text)],
  "number-shown": (state, { number }) => [withKeypad(state, { shown: number })],
  "tile-toggled": (state, { tile }) => [writeTiles(state, toggled(state.keypad?.tiles ?? [], tile))],
  // The keypad comes back as it was left, and may doubt a photo's score like any other.
  "photo-closed": (state, { tiles }) =>
    andThen(reopen(state), (state) =>
      tiles ? save(withKeypad(writeTiles(state, tiles), { passed: null }), {}) : [state],
    ),
  "did-not-play": (state) => (state.keypad ? enter(state, state.keypad, "absent", false) : [state]),
  // Save is often pressed from habit, after the keypad has gone on by itself.
  saved: (state) => (state.keypad?.passed && !state.keypad.text ? [state] : save(state, {})),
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
