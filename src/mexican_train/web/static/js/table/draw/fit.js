// Measures what the words and buttons have left over, and shares it between the trains and the rack.
import { byId, hasChanged } from "../../lib/dom.js";
import { fitBoth, fitLanes, fitRack } from "../layout/lanes.js";
import { fitStar } from "../layout/star.js";

/** @import { Fit, Loaded } from "../types.js" */

/** The same query as in table-sizes.css. */
const ON_ITS_SIDE = "(min-width: 560px) and (max-height: 520px)";
const SMALLEST_STAR = { width: 700, height: 380 };

/** @param {HTMLElement} node @param {Record<string, number | string>} values numbers are pixels */
export function setSizes(node, values) {
  if (!hasChanged(node, values)) return;
  for (const [name, value] of Object.entries(values))
    node.style.setProperty(`--${name}`, typeof value === "number" ? `${value}px` : value);
}

/** @param {Loaded} state @returns {Fit} */
function measure({ view, isScreen }) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [board, rack] = ["board", "rack"].map((id) => byId(id).getBoundingClientRect());
  const count = view.seats.length + 1;
  if (isScreen && board.width >= SMALLEST_STAR.width && board.height >= SMALLEST_STAR.height)
    return { star: fitStar({ width: board.width - 24, height: board.height - 12 }, count) };
  const aside = byId("station").offsetWidth;
  const lanes = fitLanes({ width: board.width - aside, height: board.height }, count, rem);
  if (view.you === null) return { lanes };
  const tiles = view.round?.hand_sizes[view.you] ?? 0;
  if (matchMedia(ON_ITS_SIDE).matches) return { lanes, rack: fitRack(rack, tiles, rem) };
  // Not the two heights as they are, since a rack that is too high for the screen has left the board none.
  const others = byId("near-side").getBoundingClientRect().height - rack.height + board.top;
  const height = byId("table").getBoundingClientRect().bottom - others;
  return fitBoth({ width: board.width, height }, count, tiles, rem, aside);
}

/** @param {Loaded} state */
export function fitTable(state) {
  const fit = measure(state);
  const { star, lanes, rack } = fit;
  byId("board").dataset.style = star ? "star" : lanes?.style;
  if (star)
    setSizes(byId("board"), {
      u: star.u,
      font: star.font,
      who: star.owner.width,
      "lane-height": star.owner.height,
    });
  if (lanes)
    setSizes(byId("board"), {
      u: lanes.u,
      font: lanes.font,
      who: lanes.who,
      rows: `${lanes.rows}`,
      columns: `${lanes.columns}`,
    });
  if (rack) {
    setSizes(byId("hand"), { u: rack.u, row: rack.row, across: `${rack.across}` });
    // Not a variable, which would restyle every tile.
    byId("rack").style.height = `${rack.height}px`;
  }
  return fit;
}
