import { all } from "../lib/dom.js";
import { ask } from "../lib/requests.js";
import { keepOfflinePages } from "../offline/pages.js";
import { startPage } from "../page/start.js";
import { startLiveParts } from "./live.js";
import { showLocalTimes, startTimeForm } from "./times.js";

/** Nobody scrolls a television, so a large club gets smaller type. */
function fitScreen() {
  const root = document.documentElement;
  if (!root.classList.contains("big-screen")) return;
  for (let scale = 1; scale > 0.4; scale -= 0.05) {
    root.style.setProperty("--scale", String(scale));
    if (root.scrollHeight <= innerHeight) return;
  }
}

startPage();
showLocalTimes();
startTimeForm();
fitScreen();
addEventListener("resize", fitScreen);
startLiveParts(() => {
  showLocalTimes();
  fitScreen();
});
keepOfflinePages();

for (const { dataset } of all("[data-settles-zone]")) ask("POST", dataset.settlesZone ?? "");
