// Small aids that a template asks for with a `data-` attribute.
import { all, closest, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

export function startForms() {
  for (const input of all("[data-own-name]")) {
    if (input instanceof HTMLInputElement) input.value ||= recall("name", "");
  }

  document.addEventListener("submit", ({ target }) => {
    const input = closest(target, "form")?.querySelector("[data-own-name]");
    if (input instanceof HTMLInputElement && input.value.trim()) remember("name", input.value.trim());
  });

  // Refuse a file that is too big before it has been sent.
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.mostMegabytes)) return;
    const most = Number(target.dataset.mostMegabytes);
    const tooBig = (target.files?.[0]?.size ?? 0) > most * 1e6;
    target.setCustomValidity(tooBig ? t("The file is larger than the limit of {most} MB.", { most }) : "");
    target.reportValidity();
  });

  document.addEventListener("change", ({ target }) => {
    const form = closest(target, "[data-submits-itself]");
    if (form instanceof HTMLFormElement) form.submit();
  });

  document.addEventListener("click", ({ target }) => {
    if (closest(target, "[data-print]")) print();
    const saved = closest(target, ".saved a");
    if (saved instanceof HTMLAnchorElement) keepPlayers(saved);
  });

  addEventListener("hashchange", readFragment);
  readFragment();
}

/** Saved rules replace the rules, and leave the players as they have been set. @param {HTMLAnchorElement} link */
function keepPlayers(link) {
  const query = new URLSearchParams({ saved: link.textContent ?? "" });
  for (const [name, value] of new FormData(find("#setup", HTMLFormElement)))
    if (["friends", "name", "bot", "player", "book"].includes(name)) query.append(name, String(value));
  link.search = String(query);
}

function readFragment() {
  for (const input of all("[data-from-fragment]")) input.setAttribute("value", location.hash.slice(1));
}
