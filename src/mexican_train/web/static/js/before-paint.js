// A blocking script, so that the page is never painted in the wrong theme or size. page/settings.js owns the values.
{
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {{size?: string, faces?: string, theme?: string}} settings */
  const dress = ({ size = "normal", faces = "auto", theme = "auto" }) => {
    const usual = prefersDark.matches ? "dark" : "light";
    Object.assign(document.documentElement.dataset, { size, faces, theme: theme === "auto" ? usual : theme });
  };

  let current = {};
  try {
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
