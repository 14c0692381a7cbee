import { newId } from "../lib/connection.js";
import { all, byId, find, html, pageData, setText } from "../lib/dom.js";
import { ON_DEVICE } from "../lib/host.js";
import { t } from "../lib/i18n.js";
import { UNOPENED, viewKey } from "../offline/keys.js";
import { askToOpen } from "../offline/opening.js";
import { copyOf, keepView, listCopies } from "../offline/pads.js";
import { keepOfflinePages } from "../offline/pages.js";
import { knownBooks } from "../page/books.js";
import { drawPickers } from "../page/members.js";
import { startPage } from "../page/start.js";
import { startTableForm } from "../parts/table-form.js";
import { blankView, faultOf } from "./blank.js";

/** The page that the service worker keeps offers the pads and books that this device knows. */
function startOfflinePage() {
  listCopies({ onlyUnsent: false });
  byId("try-again").addEventListener("click", () =>
    location.pathname === "/offline" ? location.assign("/") : location.reload(),
  );
  const [choice, books] = [find("[name=book]", HTMLSelectElement), Object.entries(knownBooks())];
  const isMeant = (/** @type {string} */ link) => location.href.includes(link);
  choice.append(
    ...books.map(([, { name, link }]) => html("option", { value: link, selected: isMeant(link) }, name)),
  );
  byId("book-choice").hidden = !books.length;
  const offerMembers = () => {
    all("[data-picks]")[0].dataset.ofBook = books.find(([, { link }]) => link === choice.value)?.[0] ?? "";
    drawPickers();
  };
  choice.addEventListener("change", offerMembers);
  offerMembers();
}

/** @param {string} text */
function refuse(text) {
  setText(byId("not-started"), text);
  byId("not-started").hidden = !text;
  byId("setup").toggleAttribute("data-sent", false);
}

/** With a service worker, the pad begins whether or not the server answers. @param {HTMLFormElement} form */
async function begin(form) {
  const key = newId();
  const typed = Array.from(new FormData(form), ([name, value]) => [name, String(value)]);
  const [started, zone] = [Math.floor(Date.now() / 1000), Intl.DateTimeFormat().resolvedOptions().timeZone];
  const opening = [...typed, ["key", key], ["started", String(started)], ["zone", zone]];
  const { answer, refusal } = await askToOpen(opening);
  if (answer) return location.assign(`/p/${answer.id}`);
  if (refusal.code === "rules-name-taken") byId("replace-rules").hidden = false;
  if (refusal.code !== "offline") return refuse(refusal.text);
  const names = typed
    .filter(([name, value]) => name === "player" && value.trim())
    .map(([, name]) => name.trim());
  if (faultOf(names)) return refuse(faultOf(names));
  const view = blankView(Object.fromEntries(typed), names, started, pageData("form-data"));
  keepView(viewKey(UNOPENED + key), {
    view,
    at: Date.now(),
    book: all("[data-picks]")[0].dataset.ofBook,
    opening,
  });
  if (copyOf(UNOPENED + key) && (await caches.match("/offline/pad")))
    location.assign(`/offline/pad#${UNOPENED}${key}`);
  else refuse(t("The server cannot be reached. Try again."));
}

function start() {
  startPage();
  startTableForm(pageData("form-data").mostPlayers);
  if (document.getElementById("offline")) startOfflinePage();
  else keepOfflinePages();
  const form = find("#setup", HTMLFormElement);
  for (const type of ["input", "change"])
    form.addEventListener(type, () => (byId("not-started").hidden = true));
  form.addEventListener("submit", (event) => {
    if (ON_DEVICE || !navigator.serviceWorker?.controller) return;
    event.preventDefault();
    if (form.hasAttribute("data-sent")) return;
    form.toggleAttribute("data-sent", true);
    begin(form);
  });
}

start();
