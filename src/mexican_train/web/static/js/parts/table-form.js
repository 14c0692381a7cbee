// What the forms for a game with real tiles share: more names, and rules that follow each other.
import { all, byId, closest } from "../lib/dom.js";

/** @param {number} mostNames */
export function startTableForm(mostNames) {
  byId("add-name").addEventListener("click", () => {
    const field = /** @type {HTMLInputElement} */ (all("#names input")[0].cloneNode());
    field.value = "";
    byId("names").append(field);
    field.focus();
    byId("add-name").hidden = all("#names input").length >= mostNames;
  });

  document.addEventListener("change", ({ target }) => {
    // The hidden house rules belong to the preset that they came with.
    if (closest(target, "[name=preset]")) for (const field of all("[data-of-preset]")) field.remove();
    if (!(target instanceof HTMLSelectElement && target.name === "set")) return;
    const [rounds] = /** @type {HTMLInputElement[]} */ (all("[name=rounds]"));
    const most = String(Number(target.value) + 1);
    // Somebody who chose a short game keeps it.
    if (rounds.value === rounds.max || Number(rounds.value) > Number(most)) rounds.value = most;
    rounds.max = most;
  });
}
