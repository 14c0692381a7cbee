import { all, find } from "../lib/dom.js";
import { startPage } from "../page/start.js";
import { startRules } from "../parts/table-form.js";

startPage();
startRules(find("#adjust", HTMLFormElement));
// The sheet shows the name as it is typed, so that Print needs no Save first.
const [name, carried] = /** @type {HTMLInputElement[]} */ (all("[name=name]"));
name.addEventListener("input", () => {
  carried.value = name.value;
  if (name.value.trim()) all(".rule-sheet h1")[0].textContent = name.value;
});
