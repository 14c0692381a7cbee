// The record books that only this device knows of. The server lists the rest.
import { all, byId, html, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../lib/requests.js";
import { forgetBooks, knownBooks } from "../page/books.js";

export function listBooks() {
  const listed = all("#books [data-book]").map((node) => node.dataset.book);
  for (const [id, { name, link }] of Object.entries(knownBooks()).filter(([id]) => !listed.includes(id))) {
    const title = html("span", {}, html("strong", {}, name), html("small", {}, t("Record book")));
    const item = html("li", { "data-book": id }, html("a", { href: `/book/${link}` }, title, icon("right")));
    byId("books").prepend(item);
    byId("own-books").hidden = false;
    ask("GET", `/book/${link}/about.json`).then(({ answer, refusal }) => {
      if (answer) title.children[0].textContent = /** @type {{name: string}} */ (answer).name;
      if (refusal?.code !== "no-such-book") return;
      item.remove();
      byId("own-books").hidden = !byId("books").children.length;
      forgetBooks((book) => book.link === link);
    });
  }
}
