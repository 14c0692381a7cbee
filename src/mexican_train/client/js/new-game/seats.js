// The rows of the others at the table: people on this device, and bots.
import { all, byId, find } from "../lib/dom.js";
import { drawFace } from "../parts/face.js";

/** @typedef {"people" | "bots"} List */

/** @param {ParentNode} row */
const fieldOf = (row) => /** @type {HTMLInputElement} */ (row.querySelector("input, select"));

/** @param {List} list */
export const seatsIn = (list) => all("li", byId(list)).map((row) => fieldOf(row).value);

/** @param {List} list @param {string} [value] a name or a level @returns the new row's field */
export function addSeat(list, value) {
  const row = /** @type {ParentNode & Node} */ (
    find(`#${list}-row`, HTMLTemplateElement).content.cloneNode(true)
  );
  const field = fieldOf(row);
  const usual = field.value;
  // A level that is no longer offered leaves a select empty.
  field.value = value ?? usual;
  field.value ||= usual;
  byId(list).append(row);
  return field;
}

/** @param {List} list @param {Array<string | undefined>} values */
export function setSeats(list, values) {
  byId(list).replaceChildren();
  for (const value of values) addSeat(list, value);
}

/** Each in the colour that the table will give them. @param {string} own the chosen colour, if any */
export function drawFaces(own) {
  const colours = all("#setup [name=colour]").map((input) => input.getAttribute("value") ?? "");
  const free = colours.filter((colour) => colour !== (own || colours[0]));
  all(".seat-rows li").forEach((row, seat) => {
    const { name, value } = fieldOf(row);
    const face = { name: value.trim() || "?", colour: free[seat], bot: name === "bot" ? value : null };
    row.firstElementChild?.replaceWith(drawFace(face));
  });
}
