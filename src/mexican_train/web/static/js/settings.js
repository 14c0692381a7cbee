import { all, byId, closest } from "./dom.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  size: "normal",
  faces: "numerals",
  theme: "auto",
  pace: /** @type {"slow" | "normal" | "fast"} */ ("normal"),
  sound: true,
  autoKnock: false,
  autoForced: false,
  notify: false,
  keys: true,
};

export const settings = { ...DEFAULTS, ...recall("settings", DEFAULTS) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  remember("settings", Object.assign(settings, changes));
  show();
  document.dispatchEvent(new CustomEvent("settings", { detail: settings }));
}

function show() {
  for (const [name, value] of Object.entries(settings)) {
    for (const input of all(`[data-setting="${name}"], #settings-form [name="${name}"]`)) {
      if (input instanceof HTMLInputElement) input.checked = value === true || value === input.value;
    }
  }
}

/** @param {string} code */
async function switchLanguage(code) {
  await fetch("/language", { method: "POST", body: new URLSearchParams({ code }) });
  location.reload();
}

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const flag = target.dataset.setting;
  if (flag === "notify" && target.checked) {
    changeSettings({ notify: (await Notification.requestPermission()) === "granted" });
  } else if (flag) changeSettings({ [flag]: target.checked });
  else if (target.name === "language") switchLanguage(target.value);
  else if (target.form?.id === "settings-form") changeSettings({ [target.name]: target.value });
});

document.addEventListener("click", ({ target }) => {
  const code = closest(target, "[data-language]")?.dataset.language;
  if (code) switchLanguage(code);
});

// Browsers offer no notifications on a plain-http address.
byId("notify-setting").hidden = !(isSecureContext && "Notification" in window);
show();
