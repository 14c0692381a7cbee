// Copying and sharing a link or a message that stands in a field beside the button.
import { all, closest, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {HTMLElement} button */
const linkBeside = (button) =>
  /** @type {HTMLInputElement | HTMLTextAreaElement} */ (
    find("[data-link]", HTMLElement, button.parentElement ?? document)
  );

/** @param {HTMLElement} button */
async function copy(button) {
  const input = linkBeside(button);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // A plain-http address has no clipboard API. If the old way fails too, the link is left selected.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = t("Copied");
  setTimeout(() => button.replaceChildren(t("Copy")), 2000);
}

export function startSharing() {
  for (const button of all("[data-copy]")) button.ariaLive = "polite";
  for (const button of all("[data-share]")) button.hidden = !navigator.share;

  document.addEventListener("click", ({ target }) => {
    const [copies, shares] = [closest(target, "[data-copy]"), closest(target, "[data-share]")];
    if (copies) copy(copies);
    if (!shares) return;
    const field = linkBeside(shares);
    const shared =
      field instanceof HTMLInputElement
        ? { title: "Mexican Train", url: field.value }
        : { text: field.value };
    // It rejects when the person closes the share sheet.
    navigator.share(shared).catch(() => {});
  });
}
