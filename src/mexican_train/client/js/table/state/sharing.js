// People who pass one device between them. The state holds the current person's things, and keeps the others' aside.
import { emptyArrangement } from "../arrangement.js";
import { SIZE_LEFT_KEY, SIZES_KEY, storageKeys } from "./initial.js";

/** @import { Effect, Kept, State, Step } from "../types.js" */

/** @param {State} state */
const personAt = ({ view }) =>
  view && view.you !== null && view.yours.length > 1 ? view.seats[view.you] : null;

/** @param {Record<string, string>} sizes @param {string} shown @returns {Effect[]} */
const rememberSizes = (sizes, shown) => [
  { type: "remember", key: SIZES_KEY, value: sizes },
  { type: "remember", key: SIZE_LEFT_KEY, value: shown },
];

/** Put the last person's tiles out of sight and hearing, and bring out the next one's order and size. @param {State} state @param {boolean} justCovered @returns {Step} */
export function handOver(state, justCovered) {
  const person = personAt(state);
  if (!person) return [state];
  const { sharing, settings } = state;
  const covered = justCovered ? { ...state, hint: null, chosen: null, refusal: "" } : state;
  /** @type {Effect[]} */
  const effects = justCovered ? [{ type: "forget-announced", early: true }] : [];
  if (person.key === sharing.person) return [covered, ...effects];
  /** @type {Kept} */
  const own = sharing.kept[person.key] ?? {
    arrangement: emptyArrangement(0),
    knockAheadIn: 0,
    layAheadIn: 0,
  };
  const names = state.view?.yours.map((seat) => state.view?.seats[seat].name) ?? [];
  const sizes = { ...Object.fromEntries(names.map((name) => [name, settings.size])), ...sharing.sizes };
  const size = sizes[person.name];
  return [
    {
      ...covered,
      ...own,
      settings: { ...settings, size },
      sharing: { ...sharing, person: person.key, sizes },
    },
    ...effects,
    size !== settings.size && { type: "change-settings", changes: { size } },
    ...rememberSizes(sizes, size),
  ];
}

/** @param {State} state @returns {Step} */
export function keepPersonal(state) {
  const person = personAt(state);
  const { arrangement, knockAheadIn, layAheadIn, sharing, settings } = state;
  if (!person || person.key !== sharing.person) return [state];
  const kept = { ...sharing.kept, [person.key]: { arrangement, knockAheadIn, layAheadIn } };
  const sizes = { ...sharing.sizes, [person.name]: settings.size };
  if (JSON.stringify([kept, sizes]) === JSON.stringify([sharing.kept, sharing.sizes])) return [state];
  return [
    { ...state, sharing: { ...sharing, kept, sizes } },
    {
      type: "remember",
      key: storageKeys(state.tableId).sharers,
      value: state.view?.phase === "over" ? null : kept,
    },
    ...rememberSizes(sizes, settings.size),
  ];
}
