// The record books that this device has opened. Only a keeper's are known to the server.
import { all, html, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

export function startBooks() {
  /** @type {Record<string, {name: string, link: string}>} */
  const books = recall("books", {});

  for (const { dataset } of all("[data-this-book]")) {
    books[dataset.thisBook ?? ""] = { name: dataset.name ?? "", link: dataset.link ?? "" };
    remember("books", books);
  }

  for (const list of all("#books")) {
    const listed = all("[data-book]", list).map((node) => node.dataset.book);
    for (const [id, { name, link }] of Object.entries(books).filter(([id]) => !listed.includes(id))) {
      const title = html("span", {}, html("strong", {}, name), html("small", {}, t("Record book")));
      list.prepend(
        html("li", { "data-book": id }, html("a", { href: `/book/${link}` }, title, icon("right"))),
      );
    }
  }

  for (const anchor of all("[data-book-of-game]")) {
    const book = books[anchor.dataset.bookOfGame ?? ""];
    if (book) Object.assign(anchor, { href: `/book/${book.link}`, hidden: false });
  }

  // A link that has been replaced, or whose book is deleted, is not offered again.
  if (document.querySelector("[data-refused='no-such-book']")) {
    const left = Object.entries(books).filter(
      ([, { link }]) => !location.pathname.startsWith(`/book/${link}`),
    );
    remember("books", Object.fromEntries(left));
  }
}
