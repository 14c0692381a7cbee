// What every page does.
import "./dialogs.js";
import "./settings.js";
import { all, closest } from "./dom.js";
import { t } from "./i18n.js";
import { recall, remember } from "./storage.js";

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

function readFragment() {
  for (const input of all("[data-from-fragment]")) input.setAttribute("value", location.hash.slice(1));
}
addEventListener("hashchange", readFragment);
readFragment();

// A page restored by the Back button would list games as they were.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && location.pathname === "/") location.reload();
});
