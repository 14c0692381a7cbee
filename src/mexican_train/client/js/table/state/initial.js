import { emptyArrangement } from "../arrangement.js";
import { MEXICAN } from "../notation.js";

/** @import { State } from "../types.js" */

/** Where the device keeps what must outlive a reload. @param {string} tableId */
export const storageKeys = (tableId) => ({
  arrangement: `hand ${tableId}`,
  knockAheadIn: `knock ${tableId}`,
  layAheadIn: `lay ${tableId}`,
  visit: `visit ${tableId}`,
  sharers: `sharers ${tableId}`,
});
/** People who share the device keep their size from one game to the next, by name. */
export const SIZES_KEY = "sizes";
/** The size in which such a game left the device. Any other has been chosen since, and is for everybody. */
export const SIZE_LEFT_KEY = "size left";
export const EXPLAINED_KEY = "explained";

/**
 * @param {Pick<State, "tableId" | "isScreen" | "settings" | "hidden">} page
 * @param {<T>(key: string, otherwise: T) => T} recall
 * @returns {State}
 */
export const initialState = (page, recall) => ({
  ...page,
  arrangement: recall(storageKeys(page.tableId).arrangement, emptyArrangement(0)),
  chosen: null,
  knockAheadIn: recall(storageKeys(page.tableId).knockAheadIn, 0),
  layAheadIn: recall(storageKeys(page.tableId).layAheadIn, 0),
  sharing: {
    person: null,
    kept: recall(storageKeys(page.tableId).sharers, {}),
    sizes: recall(SIZE_LEFT_KEY, page.settings.size) === page.settings.size ? recall(SIZES_KEY, {}) : {},
  },
  coveredAt: -Infinity,
  explained: recall(EXPLAINED_KEY, []),
  explaining: null,
  offerAutoKnock: false,
  told: null,
  hint: null,
  adviceAt: 0,
  privateLink: null,
  paceSent: "",
  view: null,
  viewAt: 0,
  visit: recall(storageKeys(page.tableId).visit, {
    seals: {},
    round: 0,
    moves: 0,
    endSeen: 0,
    handoverSeen: 0,
  }),
  replay: null,
  catchUp: null,
  roundEnd: null,
  nextGame: null,
  nudge: "",
  online: false,
  turnedAway: "",
  moving: false,
  refusal: "",
  dialogRefusal: "",
  lookingAtTable: false,
  automatic: { plan: "", deadline: 0 },
  dialog: null,
  trainInDialog: MEXICAN,
  picked: null,
  confirming: null,
  rulesPage: "",
  chat: { lines: [], latest: null, read: 0, unread: 0, bubble: "", unsent: [] },
});
