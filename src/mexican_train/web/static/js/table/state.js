// The one copy of what the page shows. Every change draws the whole page again from it.
import { all, byId, isShown } from "../dom.js";

/** @import { TableView } from "../messages.js" */

export const tableId = byId("table").dataset.table ?? "";
export const isScreen = "screen" in document.documentElement.dataset;

export const state = {
  view: /** @type {TableView | null} */ (null),
  /** When the view arrived, which its `seconds_left` count from. */
  viewAt: 0,
  online: false,
  /** A move is on its way to the server. */
  moving: false,
  /** The tile that has been picked up. */
  chosen: /** @type {string | null} */ (null),
  /** Why the last thing that was tried did not work. */
  refusal: "",
  /** The round has ended, but its trains are shown rather than its scores. */
  lookingAtTable: false,
  offerAutoKnock: false,
  /** What has become of this person's seat or request, until they have read it. */
  told: "",
};

/** @type {Array<(view: TableView) => void>} */
const drawers = [];

/** @param {(view: TableView) => void} draw */
export function onChange(draw) {
  drawers.push(draw);
}

/** @param {Partial<typeof state>} changes */
export function change(changes = {}) {
  const { view } = Object.assign(state, changes);
  if (!view) return;
  const focused = document.activeElement;
  for (const draw of drawers) draw(view);
  if (focused instanceof HTMLElement && focused !== document.body) keepFocus(focused);
}

/** If what had the focus is gone, give it to the most useful thing that is left. @param {HTMLElement} focused */
function keepFocus(focused) {
  const now = document.activeElement;
  if (now && now !== document.body && isShown(now)) return;
  const within = document.querySelector("dialog[open]");
  const twins = all("[data-key]").filter((node) => node.dataset.key === focused.dataset.key);
  const fallbacks = within
    ? all("button", within)
    : ["#summary", "#actions .primary", "[data-hand] [tabindex='0']", "#prompt"].flatMap((each) => all(each));
  [focused, ...twins, ...fallbacks].find(isShown)?.focus({ preventScroll: true });
}
