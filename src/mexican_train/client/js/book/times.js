// Times in the reader's own zone.
import { all, find } from "../lib/dom.js";

export function showLocalTimes() {
  const format = new Intl.DateTimeFormat(document.documentElement.lang.replace("en", "en-GB"), {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  for (const time of all("time[data-local]"))
    time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
}

export function startTimeForm() {
  for (const input of all("[data-own-zone]"))
    input.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const fields of all("[data-fill-time]")) {
    const at = new Date(fields.dataset.fillTime ?? "");
    const local = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString();
    find("[name=day]", HTMLInputElement, fields).value = local.slice(0, 10);
    find("[name=time]", HTMLInputElement, fields).value = local.slice(11, 16);
  }
}
