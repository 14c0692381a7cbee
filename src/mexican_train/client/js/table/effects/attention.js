// Reaching somebody who is not looking at the table: the screen reader, the tab's title, a buzz, a notification.
import { byId, html } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/** @import { AttentionEffect, Runners } from "../types.js" */

const LINES_KEPT = 20;

/** @returns {Runners<AttentionEffect>} */
export function attentionRunners() {
  const { title } = document;
  /** @type {Notification | null} */
  let notification = null;
  return {
    announce({ text }) {
      const log = byId("announcer");
      log.append(html("p", {}, text));
      while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
    },
    "forget-announced": () => byId("announcer").replaceChildren(),
    title({ prefix }) {
      document.title = prefix ? `${prefix} · ${title}` : title;
    },
    "alert-turn"(_, { state }) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
      if (!state.settings.notify || !document.hidden) return;
      try {
        // eslint-disable-next-line compat/compat -- it is made inside `try`
        notification = new Notification(t("Your turn"), { body: title, tag: location.pathname });
        notification.onclick = () => focus();
      } catch {
        // Some phones let only a service worker notify.
      }
    },
    async "end-alert"() {
      notification?.close();
      const worker = document.hidden ? undefined : await navigator.serviceWorker?.getRegistration();
      for (const pushed of (await worker?.getNotifications?.({ tag: location.pathname })) ?? [])
        pushed.close();
    },
  };
}
