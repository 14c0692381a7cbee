import { all, find } from "../lib/dom.js";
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
});
