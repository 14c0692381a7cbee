// How many columns the lanes need so that every end stays in view. The numbers mirror table-sizes.css.

const LANE_PX = 46;
const WIDE = matchMedia("(min-width: 700px) and (min-height: 521px)");
const ON_ITS_SIDE = matchMedia("(min-width: 560px) and (max-height: 520px)");

/** @param {number} lanes @param {boolean} hasHand */
export function laneGrid(lanes, hasHand) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const nearSideRem = hasHand ? (WIDE.matches ? 18 : 22) : 6;
  const height = innerHeight - (ON_ITS_SIDE.matches ? 3 : 3 + nearSideRem) * rem;
  const mostColumns = ON_ITS_SIDE.matches || WIDE.matches ? 3 : 2;
  const needed = Math.ceil(lanes / Math.max(1, Math.floor(height / LANE_PX)));
  // Up to five lanes keep one column even on the smallest phone: there it is the hand that scrolls.
  const columns = lanes <= 5 && !ON_ITS_SIDE.matches ? 1 : Math.min(needed, mostColumns);
  return { columns, rows: Math.ceil(lanes / columns) };
}
