// House rules in a form: those that mean nothing under the others are hidden, and saved ones are marked while they stand.
import { all } from "../lib/dom.js";

const NOT_RULES = [
  "name",
  "colour",
  "friends",
  "local",
  "bot",
  "player",
  "book",
  "save_as",
  "saved_at",
  "turn_seconds",
];

/** @param {string} name */
export const isRule = (name) => !NOT_RULES.includes(name);

/** Gives how many doubles can be a hub. @param {HTMLFormElement} form */
export function showHouseRules(form) {
  const chosen = (/** @type {string} */ name) => String(new FormData(form).get(name));
  for (const field of all("[data-shown-if]", form)) {
    const [other, ...values] = (field.dataset.shownIf ?? "").split(" ");
    field.hidden = !values.includes(chosen(other));
  }
  noteWhatDiffers(form);
  const [set, hubs] = [
    Number(chosen("set")),
    /** @type {HTMLSelectElement} */ (form.elements.namedItem("first_hub")),
  ];
  for (const option of hubs.options) option.hidden = option.disabled = Number(option.value) >= set;
  if (Number(hubs.value) >= set) hubs.value = "";
  return Number(hubs.value || set) + 1;
}

/** The chosen preset's sentence may no longer be true. @param {HTMLFormElement} form */
function noteWhatDiffers(form) {
  const values = new FormData(form);
  for (const note of all("[data-unlike]", form)) {
    const usual = [...new URLSearchParams(note.dataset.unlike)];
    const differs = usual.some(([name, value]) => values.has(name) && values.get(name) !== value);
    note.hidden = !(differs && note.closest("label")?.querySelector(":checked"));
  }
}

/** Call it while the form has the saved rules. It gives what to call after a change. @param {HTMLFormElement} form */
export function markSavedRules(form) {
  const rules = () => JSON.stringify([...new FormData(form)].filter(([name]) => isRule(name)));
  const [[chosen], saved] = [all(".saved [aria-current]"), rules()];
  return () => {
    chosen?.classList.toggle("primary", rules() === saved);
    chosen?.setAttribute("aria-current", String(rules() === saved));
  };
}
