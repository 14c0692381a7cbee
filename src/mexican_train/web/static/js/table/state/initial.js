import { emptyArrangement } from "../arrangement.js";
import { MEXICAN } from "../notation.js";

/** @import { State } from "../types.js" */

/** Where the device keeps what must outlive a reload. @param {string} tableId */
export const storageKeys = (tableId) => ({
  arrangement: `hand ${tableId}`,
  knockAheadIn: `knock ${tableId}`,
});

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
  offerAutoKnock: false,
  told: "",
  hint: null,
  privateLink: null,
  paceSent: "",
  view: null,
  viewAt: 0,
  online: false,
  turnedAway: "",
  moving: false,
  refusal: "",
  dialogRefusal: "",
  lookingAtTable: false,
  settling: [],
  automatic: { plan: "", deadline: 0 },
  dialog: null,
  trainInDialog: MEXICAN,
  confirming: null,
  rulesPage: "",
  chat: { lines: [], latest: null, unread: 0, bubble: "" },
});
