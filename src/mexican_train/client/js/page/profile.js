// The name, colour and settings that follow a player to their other devices. before-paint.js takes theirs in.
import { postJson } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { DEFAULTS } from "./settings.js";

/** These suit one screen, or need its permission. */
const OF_THE_DEVICE = ["size", "notify"];
const TYPING_MS = 400;

async function sendChanges() {
  /** @type {Record<string, unknown>} */
  const heard = { name: "", colour: "", ...DEFAULTS, ...recall("profile", {}) };
  const own = { name: recall("name", ""), colour: recall("colour", ""), ...recall("settings", {}) };
  const changes = Object.entries(own).filter(
    ([key, value]) => value !== heard[key] && !OF_THE_DEVICE.includes(key),
  );
  const { name, colour, ...settings } = Object.fromEntries(changes);
  if (changes.length && (await postJson("/me/profile", { name, colour, settings })))
    remember("profile", { ...recall("profile", {}), ...Object.fromEntries(changes) });
}

export function startProfile() {
  if (!document.getElementById("profile")) return;
  let timer = 0;
  document.addEventListener("remembered", (event) => {
    if (!["name", "colour", "settings"].includes(/** @type {CustomEvent} */ (event).detail)) return;
    clearTimeout(timer);
    timer = setTimeout(sendChanges, TYPING_MS);
  });
  sendChanges();
}
