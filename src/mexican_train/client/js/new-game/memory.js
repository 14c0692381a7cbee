// The set-up is kept twice: with this page in the history, for Back, and on the device, for the next game.
import { all } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { isRule } from "../parts/house-rules.js";
import { setSeats } from "./seats.js";

/** @typedef {Array<[string, string]>} Fields */

export const DAY_SECONDS = 86400;
/** These are not for the next game, or are kept apart. */
const OF_THIS_VISIT = ["book", "save_as", "replace", "name", "guest", "colour"];

/** @param {HTMLFormElement} form */
export function keepSetup(form) {
  const fields = /** @type {Fields} */ ([...new FormData(form)]);
  try {
    history.replaceState({ fields }, "");
  } catch {
    // Safari allows this only so often. The next change tries again.
  }
  if (new URL(form.action).pathname === "/new")
    remember(
      "setup",
      fields.filter(([name]) => !OF_THIS_VISIT.includes(name)),
    );
}

/** @param {HTMLFormElement} form */
export function restoreSetup(form) {
  if (history.state?.fields) return fill(form, history.state.fields);
  if (!("blank" in form.dataset)) return;
  const query = new URLSearchParams(location.search);
  // "Slow game" has chosen the timer, and no other way in should lead to a slow game by surprise.
  const isOverruled = (/** @type {Fields[number]} */ [name, value]) =>
    name === "turn_seconds" && query.has("friends") && query.has(name) !== Number(value) >= DAY_SECONDS;
  const kept = recall("setup", /** @type {Fields} */ ([]));
  // Rules that were saved since the last set-up are in the form, and stay.
  const savedAt = new FormData(form).get("saved_at");
  const isOutdated =
    Boolean(savedAt) && !kept.some(([name, value]) => name === "saved_at" && value === savedAt);
  const last = kept.filter(
    (field) =>
      !isOverruled(field) &&
      !(field[0] === "rounds" && kept.some(isOverruled)) &&
      field[0] !== "saved_at" &&
      !(isOutdated && isRule(field[0])),
  );
  const asked = query.get("friends");
  // "Play with friends" after a game alone takes its rules, and not its players.
  const sameCompany = last.some(([name, value]) => name === "friends" && value === (asked ?? value));
  // A name that has left the list, by a renaming or a merge, would start another history.
  const listed = all("[data-pick-person]").map((button) => button.dataset.pickPerson?.toLowerCase());
  for (const field of last)
    if (field[0] === "local" && !listed.includes(field[1].trim().toLowerCase())) field[1] = "";
  fill(form, sameCompany ? last : last.filter(([name]) => name !== "friends"));
}

/** A value that the form no longer offers is passed over. @param {HTMLFormElement} form @param {Fields} fields */
function fill(form, fields) {
  const valuesOf = (/** @type {string} */ wanted) =>
    fields.flatMap(([name, value]) => (name === wanted ? [value] : []));
  if (valuesOf("friends").length) {
    setSeats("people", valuesOf("local"));
    setSeats("bots", valuesOf("bot"));
  }
  for (const [name, value] of fields.filter(([name]) => name !== "local" && name !== "bot")) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLSelectElement) {
      if (name === "rounds") field.replaceChildren(new Option(value));
      else if ([...field.options].some((option) => option.value === value)) field.value = value;
    } else if (field instanceof HTMLInputElement || field instanceof RadioNodeList) field.value = value;
  }
}
