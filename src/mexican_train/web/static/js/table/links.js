// The seat's private link.
import { byId, find } from "../dom.js";
import { t } from "../i18n.js";
import { post, refusalText } from "../requests.js";
import { sendIfSure, showRefusal } from "./commands.js";
import { tableId } from "./state.js";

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

byId("make-link").addEventListener("click", showPrivateLink);
byId("forget-devices").addEventListener("click", () => {
  byId("private-link").hidden = true;
  const question = t("Your other devices and your private link will no longer open this seat.");
  sendIfSure(question, t("Keep it here only"), { type: "forget-devices" });
});
