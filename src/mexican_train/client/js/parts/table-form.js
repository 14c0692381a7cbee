// What the forms for a game with real tiles share: more names, and rules that follow each other.
import { all, byId, closest, find } from "../lib/dom.js";
import { markSavedRules, showHouseRules } from "./house-rules.js";

/** @param {number} mostNames */
export function startTableForm(mostNames) {
  byId("add-name").addEventListener("click", () => {
    const field = /** @type {HTMLInputElement} */ (all("#names input")[0].cloneNode());
    field.value = "";
    byId("names").append(field);
    field.focus();
    byId("add-name").hidden = all("#names input").length >= mostNames;
  });

  if (all("#setup [name=rounds]").length) startRules(find("#setup", HTMLFormElement));
}

/** For a form whose `rounds` is typed. @param {HTMLFormElement} form */
export function startRules(form) {
  const [rounds, markSaved] = [find("[name=rounds]", HTMLInputElement, form), markSavedRules(form)];
  showHouseRules(form);
  form.addEventListener("change", ({ target }) => {
    // The hidden house rules belong to the preset that they came with.
    if (closest(target, "[name=preset]")) for (const field of all("[data-of-preset]")) field.remove();
    const most = String(showHouseRules(form));
    // Somebody who chose a short game keeps it.
    if (most !== rounds.max && (rounds.value === rounds.max || Number(rounds.value) > Number(most)))
      rounds.value = most;
    rounds.max = most;
    markSaved();
  });
}
