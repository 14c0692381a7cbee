// A blocking script, so that the page is never painted in the wrong theme or size. page/settings.js owns the values.
{
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{size?: string, faces?: string, theme?: string}} settings */
  const dress = ({ size = "normal", faces = "auto", theme = "auto" }) => {
    const usual = prefersDark.matches ? "dark" : "light";
    Object.assign(document.documentElement.dataset, { size, faces, theme: theme === "auto" ? usual : theme });
  };

  /** Take what the player has changed on another device since this one last heard. page/profile.js sends the rest. */
  const follow = (/** @type {Record<string, any>} */ { forget, name, colour, settings }) => {
    if (forget) return localStorage.clear();
    const [heard, own] = ["profile", "settings"].map((key) => JSON.parse(localStorage.getItem(key) ?? "{}"));
    const profile = { name: name ?? "", colour: colour ?? "", ...settings };
    for (const [key, value] of Object.entries(profile)) {
      if (value === (heard[key] ?? "")) continue;
      if (key === "name" || key === "colour") localStorage.setItem(key, JSON.stringify(value));
      else localStorage.setItem("settings", JSON.stringify(Object.assign(own, { [key]: value })));
    }
    localStorage.setItem("profile", JSON.stringify(profile));
  };

  // The server dates things by the reader's day.
  if (!document.documentElement.dataset.onDevice)
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https.
    document.cookie = `mt_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

  let current = {};
  try {
    const profile = document.getElementById("profile")?.textContent;
    if (profile) follow(JSON.parse(profile));
    current = JSON.parse(localStorage.getItem("settings") ?? "{}");
  } catch {
    // Storage is blocked, so the defaults stand.
  }
  dress(current);
  prefersDark.addEventListener("change", () => dress(current));
  document.addEventListener("settings", (event) => {
    current = /** @type {CustomEvent} */ (event).detail;
    dress(current);
  });
}
