// Dragging a tile: onto a lane to play it, or within the hand to arrange it.
// The finger's path stays in here, as drawing the page for each step would be too slow.

import { slotOf } from "../../board/draw.js";
import { all, byId, closest } from "../../lib/dom.js";
import { GROUPS } from "../arrangement.js";
import { floatCopy } from "../effects/motion.js";

/** @import { Dispatch, Event } from "../types.js" */

// An unsteady tap wanders, and must still be a tap.
const SLOP_PX = 12;

/** @param {number} x @param {number} y @param {string} tile @returns {{node: HTMLElement, side: string, drop: Event} | null} */
function targetAt(x, y, tile) {
  const under = document.elementFromPoint(x, y);
  const lane = closest(under, "[data-train]");
  if (lane) return { node: lane, side: "on", drop: { type: "play", tile, train: lane.dataset.train ?? "" } };
  const node = closest(under, "[data-group]") ?? (closest(under, "#hand") && byId("group-spares"));
  const group = GROUPS.find((name) => name === node?.dataset.group);
  if (!node || !group || closest(under, "[data-tile]") === slotOf(tile)) return null;
  const slots = all("[data-tile]", node);
  const next = slots.find((slot) => {
    const box = slot.getBoundingClientRect();
    return y < box.top || (y <= box.bottom && x < box.left + box.width / 2);
  });
  /** @type {Event} */
  const drop = { type: "dropped-in-hand", tile, group, before: next?.dataset.tile ?? null };
  const last = slots.at(-1);
  if (!next && group === "train") return { node: byId("tally"), side: "on", drop };
  return { node: next ?? last ?? node, side: next ? "before" : last ? "after" : "on", drop };
}

function clearMarks() {
  for (const node of all("[data-drop]")) delete node.dataset.drop;
}

/** @param {Dispatch} dispatch */
export function listenForDrags(dispatch) {
  /** @type {{tile: string, pointer: number, x: number, y: number, ghost: HTMLElement | null} | null} */
  let drag = null;
  let justDropped = false;

  function finish() {
    drag?.ghost?.remove();
    if (drag) slotOf(drag.tile).classList.remove("dragged");
    clearMarks();
    drag = null;
  }

  byId("hand").addEventListener("pointerdown", (event) => {
    const tile = closest(event.target, "[data-tile]")?.dataset.tile;
    if (!tile || event.button !== 0 || !event.isPrimary) return;
    finish();
    drag = { tile, pointer: event.pointerId, x: event.clientX, y: event.clientY, ghost: null };
  });

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (drag?.pointer !== pointerId) return;
    const [dx, dy] = [clientX - drag.x, clientY - drag.y];
    if (!drag.ghost) {
      if (Math.hypot(dx, dy) < SLOP_PX) return;
      drag.ghost = floatCopy(all(".tile", slotOf(drag.tile))[0]);
      slotOf(drag.tile).classList.add("dragged");
      dispatch({ type: "drag-started", tile: drag.tile });
    }
    drag.ghost.style.transform = `translate(${dx}px, ${dy}px) scale(1.12)`;
    clearMarks();
    const target = targetAt(clientX, clientY, drag.tile);
    if (target) target.node.dataset.drop = target.side;
  });

  addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (drag?.pointer !== pointerId) return;
    const { tile, ghost } = drag;
    finish();
    if (!ghost) return;
    justDropped = true;
    setTimeout(() => {
      justDropped = false;
    });
    const target = targetAt(clientX, clientY, tile);
    if (target) dispatch(target.drop);
  });

  addEventListener("pointercancel", finish);

  // A mouse sends a click after a drag, which would flip the tile.
  addEventListener("click", (event) => justDropped && event.stopPropagation(), true);
}
