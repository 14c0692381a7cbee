// The big buttons and the notices. What they offer is decided in offers/.
import { button, byId, html, icon, keyed, placeChildren, redraw } from "../../lib/dom.js";
import { actionsFor } from "../offers/actions.js";
import { noticesFor } from "../offers/notices.js";
import { countdown } from "./status.js";

/** @import { Dispatch, Loaded } from "../types.js" */

const LONG_NOTICE = 45;

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawActions(state, dispatch) {
  const bar = byId("actions");
  const buttons = actionsFor(state).map(({ key, label, event, style = "", symbol, deadline }) => {
    const onclick = () => dispatch({ type: "action-tapped", key });
    const node = keyed(bar, key, () =>
      html("button", { type: "button", "data-action": key.split(" ")[0], onclick }),
    );
    node.className = style;
    // Not `disabled`, which would pass the focus on to a button that makes a move.
    node.setAttribute("aria-disabled", String(!event));
    redraw(node, [label, symbol, deadline], () => [
      html("span", {}, label),
      symbol && icon(symbol),
      deadline !== undefined && countdown(deadline),
    ]);
    return node;
  });
  placeChildren(bar, buttons);
  bar.classList.toggle("handing-over", state.view.covered && state.view.phase === "playing");
  bar.classList.toggle("waiting", state.moving);
}

/** One at a time, so that they never push the hand away. @param {Loaded} state @param {Dispatch} dispatch */
export function drawNotices(state, dispatch) {
  const notices = noticesFor(state);
  const notice = notices.find(({ answers }) => answers.length) ?? notices[0];
  redraw(byId("notices"), notice ? [notice.text, notice.answers, Boolean(notice.seconds)] : null, () => {
    if (!notice) return [];
    const { text, answers, seconds } = notice;
    const buttons = answers.map(({ label, event }) =>
      button(`${text} ${label}`, label, () => dispatch(event)),
    );
    const words = html("p", {}, text, seconds ? countdown(state.viewAt + seconds * 1000) : null);
    return [
      html(
        "div",
        { class: `notice row centred${text.length > LONG_NOTICE ? " long" : ""}` },
        words,
        html("span", {}, ...buttons),
      ),
    ];
  });
}
