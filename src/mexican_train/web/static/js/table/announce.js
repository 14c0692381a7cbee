import { byId, html } from "../dom.js";

const LINES_KEPT = 20;

/** Have a screen reader say this, after whatever it has been given already. @param {string} text */
export function announce(text) {
  const log = byId("announcer");
  log.append(html("p", {}, text));
  while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}
