import { all, closest, find } from "./dom.js";

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = find(`#${id}`, HTMLDialogElement);
  dialog.returnValue = "";
  find("[data-refusal]", HTMLElement, dialog).textContent = "";
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
  return dialog;
}

export function closeDialogs() {
  for (const dialog of all("dialog[open]")) if (dialog instanceof HTMLDialogElement) dialog.close();
}

/** @param {string} id */
export const isOpen = (id) => find(`#${id}`, HTMLDialogElement).open;

// Where the press began: selecting text and letting go outside the dialog must not close it.
/** @type {EventTarget | null} */
let pressed = null;
document.addEventListener("pointerdown", ({ target }) => {
  pressed = target;
});

document.addEventListener("click", ({ target }) => {
  const opens = closest(target, "[data-opens]")?.dataset.opens;
  const onBackdrop = target instanceof HTMLDialogElement && target === pressed;
  if (opens) openDialog(opens);
  else if (onBackdrop || closest(target, "[data-closes]")) closeDialogs();
});
