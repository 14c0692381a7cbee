// Keeping the names in view while the page scrolls.
import { all, byId, hasChanged, html } from "../../lib/dom.js";

export function drawFrame() {
  const [frame, sheet, copy] = ["sheet-frame", "sheet", "names-copy"].map(byId);
  const fits = sheet.offsetWidth <= frame.offsetWidth + 1;
  frame.classList.toggle("fits", fits);
  copy.hidden = fits;
  const [head] = all("thead", sheet);
  const widths = all("th", head).map((cell) => cell.getBoundingClientRect().width);
  if (!hasChanged(copy, [fits, widths, head.textContent])) return;
  const table = html("table", { class: "pad-sheet" }, !fits && head.cloneNode(true));
  for (const [column, cell] of all("th", table).entries()) cell.style.width = `${widths[column]}px`;
  table.style.width = `${sheet.getBoundingClientRect().width}px`;
  copy.style.setProperty("--height", `${head.getBoundingClientRect().height}px`);
  copy.replaceChildren(table);
  followFrame();
}

export function followFrame() {
  byId("names-copy").scrollLeft = byId("sheet-frame").scrollLeft;
}
