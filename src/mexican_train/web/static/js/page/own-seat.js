// The name and the colour that this device's person plays under.
import { all, closest } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @param {string} selector @param {ParentNode} within */
const inputs = (selector, within = document) => /** @type {HTMLInputElement[]} */ (all(selector, within));

/** Fill every form. What the server has filled in, or the person has typed, stays. */
export function fillOwnSeat() {
  const [name, colour] = [recall("name", ""), recall("colour", "")];
  for (const input of inputs("[data-own-name]"))
    if (input.type === "hidden" || !input.value) input.value = name;
  for (const input of inputs("input[name=colour]")) {
    if (input.type !== "radio") input.value = colour;
    else if (!input.form?.querySelector("[name=colour]:checked")) input.checked = input.value === colour;
  }
}

export function startOwnSeat() {
  fillOwnSeat();
  document.addEventListener("submit", ({ target }) => {
    const form = closest(target, "form");
    if (!form) return;
    const name = inputs("[data-own-name]", form)[0]?.value.trim();
    const colour = inputs("[name=colour]:checked", form)[0]?.value;
    if (name) remember("name", name);
    if (colour) remember("colour", colour);
    fillOwnSeat();
  });
}
