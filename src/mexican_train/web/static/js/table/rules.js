// The rules open over the table, so that somebody who reads them is not taken to be away.
import { all, byId } from "../dom.js";
import { t } from "../i18n.js";
import { showRefusal } from "./commands.js";
import { tableId } from "./state.js";

byId("rules").addEventListener("opened", async () => {
  try {
    const text = await (await fetch(`/t/${tableId}/rules`)).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    byId("rules-text").replaceChildren(...all("main > .card", page));
  } catch {
    showRefusal(t("The connection is lost. Reconnecting…"));
  }
});
