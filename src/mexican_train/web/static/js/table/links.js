// Copying and sharing the table's link, and making the seat's private one.
import { all, byId, closest, find } from "../dom.js";
import { t } from "../i18n.js";
import { post, refusalText } from "../requests.js";
import { announce } from "./announce.js";
import { sendIfSure, showRefusal } from "./commands.js";
import { tableId } from "./state.js";

/** @param {HTMLElement} button */
const linkBeside = (button) => find("[data-link]", HTMLInputElement, button.parentElement ?? document);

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
  announce(t("Copied"));
  button.textContent = t("Copied");
  setTimeout(() => button.replaceChildren(t("Copy")), 2000);
}

async function showPrivateLink() {
  try {
    const { url, qr } = await post(`/t/${tableId}/link`);
    find("#private-url", HTMLInputElement).value = url;
    find("#private-qr", HTMLImageElement).src = qr;
    byId("private-link").hidden = false;
  } catch (error) {
    showRefusal(refusalText(error));
  }
}

for (const button of all("[data-share]")) button.hidden = !navigator.share;

document.addEventListener("click", ({ target }) => {
  const [copies, shares] = [closest(target, "[data-copy]"), closest(target, "[data-share]")];
  if (copies) copy(copies);
  // It rejects when the person closes the share sheet.
  if (shares) navigator.share({ title: "Mexican Train", url: linkBeside(shares).value }).catch(() => {});
});

byId("make-link").addEventListener("click", showPrivateLink);
byId("forget-devices").addEventListener("click", () => {
  byId("private-link").hidden = true;
  const question = t("Your other devices and your private link will no longer open this seat.");
  sendIfSure(question, t("Keep it here only"), { type: "forget-devices" });
});
