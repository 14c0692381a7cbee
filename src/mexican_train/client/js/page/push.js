// This browser's push subscription.
import { postJson } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";

const DAY_MS = 24 * 3600 * 1000;

/** A subscription is told to the server again each day and in each language, since a browser may replace it. */
const stamp = () => `${document.documentElement.lang} ${Math.floor(Date.now() / DAY_MS)}`;

export const ownSubscription = async () =>
  (await navigator.serviceWorker?.getRegistration())?.pushManager?.getSubscription();

/** Whether pushes will now arrive. It needs the person's permission. */
export async function subscribe() {
  try {
    const { key } = await (await fetch("/me/push", { headers: { Accept: "application/json" } })).json();
    if (!key) return false;
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    if (recall("pushKey", key) !== key) await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    remember("pushKey", key);
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const kept = await postJson("/me/push", { ...subscription.toJSON(), zone });
    if (kept) remember("pushed", stamp());
    return kept;
  } catch {
    return false;
  }
}

export function keepSubscribed() {
  if (recall("pushed", stamp()) !== stamp()) subscribe();
}
