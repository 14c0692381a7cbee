// What this browser has seen of the table, and what it does about that: checking a seal, and finding the next game.
import { sha256 } from "../../lib/sha256.js";
import { andThen } from "../../lib/store.js";
import { isMyTurn, isSlow } from "../notation.js";
import { storageKeys } from "./initial.js";

/** @import { RoundEnd, TableView } from "../../messages.js" */
/** @import { Effect, Handlers, State, Step, Visit } from "../types.js" */

/** @param {State} state @param {Partial<Visit>} changes @returns {Step} */
export function noteVisit(state, changes) {
  const visit = { ...state.visit, ...changes };
  if (JSON.stringify(visit) === JSON.stringify(state.visit)) return [state];
  return [
    { ...state, visit },
    { type: "remember", key: storageKeys(state.tableId).visit, value: visit },
  ];
}

/** The first seal of a round is the one that counts, unless the round is dealt again. @param {Visit} visit @param {TableView} view */
function sealsAfter({ seals }, { round, round_number: number, round_is_void, phase }) {
  const own = round_is_void ? undefined : (seals[number] ?? (phase === "playing" ? round?.seal : undefined));
  return { [number - 1]: seals[number - 1], [number]: own ?? undefined };
}

/** Once a view has replaced `before`. @param {State} state @param {TableView | null} before @returns {Step} */
export function noteView(state, before) {
  const { view, visit, tableId, hidden } = state;
  if (!view || view.phase === "lobby") return [state];
  const seen =
    isSlow(view) && view.round && !hidden ? { round: view.round_number, moves: view.round.moves.length } : {};
  const finished = view.phase === "playing" ? 0 : view.results.length;
  const isNewEnd = finished > 0 && (before?.phase === "playing" || before?.results.length !== finished);
  const hasNothingToDo = isSlow(view) && view.you !== null && !isMyTurn(view) && !state.catchUp;
  return andThen(
    noteVisit(state, { ...seen, ...(view.position > 0 && { seals: sealsAfter(visit, view) }) }),
    (state) => [
      state,
      isNewEnd && asking(`/t/${tableId}/round/${finished}`, "round-end-told"),
      hasNothingToDo &&
        (!before || isMyTurn(before) || before.position < 0) &&
        asking("/me.json", "waiting-told"),
    ],
  );
}

/** @param {string} path @param {"round-end-told" | "waiting-told"} type @returns {Effect} */
const asking = (path, type) => ({ type: "request", method: "GET", path, reply: { type }, retry: true });

/** @param {RoundEnd} end @param {string | undefined} seen */
function verdictOn({ salt, hands, boneyard }, seen) {
  if (!seen) return "unseen";
  return sha256([salt, ...[...hands, boneyard].map((tiles) => tiles.join(" "))].join("\n")) === seen
    ? "kept"
    : "broken";
}

/** So that a push comes when the page is open but on no screen. @param {State} state @returns {Effect | false} */
export const sayIfLooking = ({ view, hidden }) =>
  Boolean(view?.yours.length) && {
    type: "send",
    sending: { command: { type: "look", on: !hidden } },
    position: 0,
    early: true,
  };

/** @satisfies {Partial<Handlers>} */
export const VISITS = {
  "round-end-told"(state, { answer }) {
    if (!answer) return [state];
    const { number, left } = answer;
    return [{ ...state, roundEnd: { number, left, seal: verdictOn(answer, state.visit.seals[number]) } }];
  },
  "waiting-told": (state, { answer }) => [
    { ...state, nextGame: answer?.waiting.find((id) => id !== state.tableId) ?? null },
  ],
  "handover-read": (state) => noteVisit(state, { handoverSeen: state.view?.handovers.at(-1)?.at ?? 0 }),
  "visibility-changed": (state, { hidden }) => [{ ...state, hidden }, sayIfLooking({ ...state, hidden })],
};
