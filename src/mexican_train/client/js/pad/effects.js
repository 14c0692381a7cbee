import { closeDialogs } from "../lib/dialogs.js";
import { all, find } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";
import { address } from "../lib/host.js";
import { keepChange } from "../offline/changes.js";
import { keepView, markGone } from "../offline/pads.js";

/** @import { Deliver } from "../lib/connection.js" */
/** @import { Runners } from "./types.js" */

/** @param {Deliver} deliver @param {() => void} openPlainly @returns {Runners} */
export const createRunners = (deliver, openPlainly) => ({
  ...commonRunners(),
  "keep-view": ({ key, view }) =>
    keepView(key, { view, at: Date.now(), book: all("[data-picks]")[0].dataset.ofBook }),
  "keep-change": ({ id, change }, { state }) => keepChange(state.padId, id, change),
  "open-keypad"() {
    // It is not modal, so that the totals can be read and any cell tapped.
    closeDialogs();
    find("#keypad", HTMLDialogElement).show();
  },
  "show-round": () => all("#sheet .current")[0]?.scrollIntoView({ block: "nearest" }),
  "open-plainly": openPlainly,
  "mark-gone": ({ padId }) => markGone(padId),
  "go-home": () => location.replace(address("/")),
  send: async ({ command }, { dispatch }) =>
    dispatch({ type: "answered", command, refused: await deliver(command) }),
  "select-sum"() {
    const field = find("#sum", HTMLInputElement);
    field.focus({ preventScroll: true });
    field.select();
  },
  "focus-cell": ({ slot, player }) =>
    all(`[data-cell="${slot} ${player}"]`)[0]?.focus({ preventScroll: true }),
  "fill-start"({ points }) {
    find("#add-player [name=start]", HTMLInputElement).value = String(points);
  },
  "reset-joining": () => find("#add-player", HTMLFormElement).reset(),
});

/** If drawing replaces what has the focus, give it to the replacement. @param {() => void} draw */
export function keepingFocus(draw) {
  const key = document.activeElement?.getAttribute("data-key");
  draw();
  if (key && document.activeElement === document.body)
    all("[data-key]")
      .find((node) => node.dataset.key === key)
      ?.focus({ preventScroll: true });
}
