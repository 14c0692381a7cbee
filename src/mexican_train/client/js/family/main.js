import { all, find } from "../lib/dom.js";
import { request } from "../lib/host.js";
import { startPage } from "../page/start.js";
import { startRules } from "../parts/table-form.js";

startPage();
startRules(find("#adjust", HTMLFormElement));
// The sheet shows the name as it is typed, so that Print needs no Save first.
const [name, carried] = /** @type {HTMLInputElement[]} */ (all("[name=name]"));
name.addEventListener("input", () => {
  carried.value = name.value;
  const [link] = /** @type {HTMLInputElement[]} */ (all("[data-link]"));
  const address = new URL(link.value);
  address.searchParams.set("name", name.value.trim());
  link.value = address.href;
  if (name.value.trim()) all(".rule-sheet h1")[0].textContent = name.value;
  redrawCode(address);
});

/** Only the host draws QR codes. With no connection the old one stays, and has the same rules. @param {URL} address */
async function redrawCode({ search }) {
  const typed = name.value;
  const markup = await request(`/family/rules${search}`).then((answer) => answer.text(), String);
  const code = new DOMParser().parseFromString(markup, "text/html").querySelector(".qr");
  if (code && typed === name.value) all(".qr")[0].replaceWith(code);
}
