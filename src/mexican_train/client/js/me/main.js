// My page, the notifications page and the daily deal's.
import { byId, find } from "../lib/dom.js";
import { startSite } from "../offline/site.js";
import { keptChoices } from "../page/play-choices.js";
import { startPage } from "../page/start.js";
import { startNotifications } from "./notifications.js";

const ASK_AGAIN_MS = 2000;

/** Expert plays the day's tiles when the first person has finished them. */
async function awaitExpert() {
  const text = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("#expert:not([data-awaited])")) return setTimeout(awaitExpert, ASK_AGAIN_MS);
  for (const id of ["expert", "verdict"]) byId(id).textContent = page.getElementById(id)?.textContent ?? "";
  delete byId("expert").dataset.awaited;
}

const { changeSettings } = startPage();
startSite();
if (document.getElementById("push")) startNotifications(changeSettings);
if (document.querySelector("#expert[data-awaited]")) setTimeout(awaitExpert, ASK_AGAIN_MS);

const takeOn = document.getElementById("take-on");
if (takeOn instanceof HTMLFormElement)
  for (const name of ["rounds", "rules"])
    find(`[name=${name}]`, HTMLInputElement, takeOn).value = keptChoices(takeOn)[name] ?? "";

// A first visit comes before the server has heard which day it is here.
if (document.querySelector("[data-needs-zone]") && document.cookie.includes("mt_zone=")) location.reload();
