import { all, byId, closest, find } from "../lib/dom.js";
import { startPage } from "../page/start.js";

const MOST_PLAYERS = 12;

function start() {
  startPage();
  const [set, rounds] = [find("[name=set]", HTMLSelectElement), find("[name=rounds]", HTMLInputElement)];

  byId("add-name").addEventListener("click", () => {
    const field = /** @type {HTMLInputElement} */ (all("[name=player]")[0].cloneNode());
    field.value = "";
    byId("names").append(field);
    field.focus();
    byId("add-name").hidden = all("[name=player]").length >= MOST_PLAYERS;
  });

  set.addEventListener("change", () => {
    rounds.value = rounds.max = String(Number(set.value) + 1);
  });

  // The hidden house rules belong to the preset that they came with.
  document.addEventListener("change", ({ target }) => {
    if (closest(target, "[name=preset]")) for (const field of all("[data-of-preset]")) field.remove();
  });
}

start();
