// What the site's pages add when a server offers them.
import { all, html } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rememberedKeys } from "../lib/storage.js";
import { hasServer, sendFinished } from "./sending.js";

export function startServed() {
  if (!hasServer()) return;
  const send = () => sendFinished().catch(() => {});
  send();
  addEventListener("online", send);
  if (document.documentElement.dataset.onDevice !== "/") return;
  // A Home Screen app has no address bar, and with no connection it opens here. The key is that of offline/keys.js.
  const link = (/** @type {string} */ href, /** @type {string} */ text) =>
    html("a", { class: "button", href }, text);
  const pads = rememberedKeys("pad-view ").length ? [link("/offline", t("Score pads from the server"))] : [];
  all("main")[0].append(
    html("p", { id: "to-server", class: "row" }, link("/", t("Back to the server")), ...pads),
  );
}
