// Moving the focus, and scrolling.

import { slotOf } from "../../board/draw.js";
import { all, byId, isShown } from "../../lib/dom.js";

/** @import { FocusEffect, Runners } from "../types.js" */

/** @type {Runners<FocusEffect>} */
export const FOCUS = {
  "focus-tile": ({ tile }) => slotOf(tile).focus(),
  "show-tile": ({ tile }) => tile && slotOf(tile).scrollIntoView({ block: "nearest" }),
  "focus-play": () => (all("[data-action=play]")[0] ?? all("[data-train]").at(-1))?.focus(),
  "focus-next"({ among, step }) {
    const nodes = all(among === "tile" ? "[data-hand] [data-tile]" : `[data-${among}]`);
    const index = nodes.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    nodes.at((index + step) % nodes.length)?.focus();
  },
  "scroll-to"({ place }) {
    if (place === "playable") all(".slot.lifted, .slot.new")[0]?.scrollIntoView({ block: "nearest" });
    else if (place === "history") byId("history-list").lastElementChild?.scrollIntoView();
    else byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
  },
};

/** If drawing takes away what has the focus, give it to the most useful thing that is left. @param {() => void} draw */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  // Where the focus goes from a dialog that has just closed is left to the browser.
  if (!(focused instanceof HTMLElement) || focused.matches("body, dialog:not([open]), dialog:not([open]) *"))
    return;
  const now = document.activeElement;
  if (now && now !== document.body && isShown(now)) return;
  const within = document.querySelector("dialog[open]");
  const twins = all("[data-key]").filter((node) => node.dataset.key === focused.dataset.key);
  const fallbacks = within
    ? all("button", within)
    : ["#summary", "#actions .primary", "[data-hand] [tabindex='0']", "#prompt"].flatMap((selector) =>
        all(selector),
      );
  [focused, ...twins, ...fallbacks].find(isShown)?.focus({ preventScroll: true });
}
