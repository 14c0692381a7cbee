// The big buttons and the notices. What they offer is decided in offers/.
import { button, byId, html, icon, keyed, placeChildren, redraw } from "../../lib/dom.js";
import { actionsFor } from "../offers/actions.js";
import { noticesFor } from "../offers/notices.js";
import { countdown } from "./status.js";

/** @import { Dispatch, Loaded } from "../types.js" */

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawActions(state, dispatch) {
  const bar = byId("actions");
  const buttons = actionsFor(state).map(({ key, label, style = "", symbol, deadline }) => {
    const onclick = () => dispatch({ type: "action-tapped", key });
    const node = keyed(bar, key, () =>
      html("button", { type: "button", "data-action": key.split(" ")[0], onclick }),
    );
    node.className = style;
    if (state.settling.includes(key)) node.setAttribute("aria-disabled", "true");
    else node.removeAttribute("aria-disabled");
    redraw(node, [label, symbol, deadline], () => [
      label,
      symbol && icon(symbol),
      deadline !== undefined && countdown(deadline),
    ]);
    return node;
  });
  placeChildren(bar, buttons);
}

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawNotices(state, dispatch) {
  const notices = noticesFor(state);
  const shown = [
    notices.map(({ text, answers }) => [text, answers]),
    state.view.requests.map((each) => each.key),
  ];
  redraw(byId("notices"), shown, () =>
    notices.map(({ text, answers, seconds }) =>
      html(
        "div",
        { class: "notice" },
        html("p", {}, text, seconds ? countdown(state.viewAt + seconds * 1000) : null),
        ...answers.map(({ label, event }) => button(`${text} ${label}`, label, () => dispatch(event))),
      ),
    ),
  );
}
