// The choices beside "Play now". The device remembers them.
import { all, byId, find, pageData, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { fillOwnSeat } from "../page/own-seat.js";
import { keptChoices } from "../page/play-choices.js";
import { minutesFor } from "../parts/length.js";

const CHOICES = ["rounds", "rules", "bot"];

function showOwnSeat() {
  const [name, colour] = [recall("name", ""), recall("colour", "")];
  byId("own-face").dataset.colour = colour || "red";
  find("#nobody", SVGElement).toggleAttribute("hidden", Boolean(name));
  byId("own-initial").hidden = !name;
  setText(byId("own-initial"), [...name][0]?.toUpperCase() ?? "");
  setText(byId("own-label"), name ? t("Playing as {name}", { name }) : t("Name and colour"));
}

/** @param {HTMLFormElement} form */
export function startPlayNow(form) {
  /** @type {Record<string, {rounds: number, hand: number}>} */
  const sizes = pageData("play-data");
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
  const chosen = (/** @type {string} */ selector) => all(selector, form)[0].textContent ?? "";

  function show() {
    const { rounds: most, hand } = sizes[field("rules").value];
    for (const label of all(".lengths label", form)) {
      const rounds = Math.min(Number(find("input", HTMLInputElement, label).value) || most, most);
      const minutes = minutesFor({ people: 1, sharing: 1, bots: 3, hand }, rounds);
      setText(find("small", HTMLElement, label), t("{minutes} min", { minutes }));
    }
    const bots = t("Three bots: {level}", { level: chosen("[name=bot] :checked") });
    setText(byId("play-summary"), `${bots} · ${chosen("[name=rules]:checked + span")}`);
  }

  const kept = keptChoices(form);
  for (const name of CHOICES) {
    const usual = field(name).value;
    field(name).value = kept[name] ?? usual;
    field(name).value ||= usual;
  }
  form.addEventListener("change", () => {
    const values = Object.fromEntries(CHOICES.map((name) => [name, field(name).value]));
    remember("play-now", { ...values, savedAt: form.dataset.savedAt });
    show();
  });
  show();
  showOwnSeat();

  // Kept as it is typed, so that no way of closing the dialog loses it.
  const own = find("#own-form", HTMLFormElement);
  own.addEventListener("input", () => {
    for (const [key, value] of new FormData(own)) remember(key, String(value).trim() || null);
    fillOwnSeat();
    showOwnSeat();
  });
}
