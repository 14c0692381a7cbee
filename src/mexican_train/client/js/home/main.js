import { byId, find, setText } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { listCopies } from "../offline/pads.js";
import { keepOfflinePages } from "../offline/pages.js";
import { fillOwnSeat } from "../page/own-seat.js";
import { startPage } from "../page/start.js";
import { listBooks } from "./books.js";

function showOwnSeat() {
  const [name, colour] = [recall("name", ""), recall("colour", "")];
  byId("own-face").dataset.colour = colour || "red";
  find("#nobody", SVGElement).toggleAttribute("hidden", Boolean(name));
  byId("own-initial").hidden = !name;
  setText(byId("own-initial"), [...name][0]?.toUpperCase() ?? "");
  setText(byId("own-label"), name ? t("Playing as {name}", { name }) : t("Name and colour"));
}

startPage();
showOwnSeat();
listBooks();
listCopies({ onlyUnsent: true });
for (const type of ["remembered", "storage"])
  addEventListener(type, () => listCopies({ onlyUnsent: true }), true);
keepOfflinePages();
// Kept as it is typed, so that no way of closing the dialog loses it.
const form = find("#own-form", HTMLFormElement);
form.addEventListener("input", () => {
  for (const [key, value] of new FormData(form)) remember(key, String(value).trim() || null);
  fillOwnSeat();
  showOwnSeat();
});
