// The record books that this device has opened. The server knows only a keeper's and a tied member's.
import { all } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{name: string, link: string, members?: string[], others?: string[], you?: string | null}} Book */

/** By id. The page's own is there even if storage is blocked. @returns {Record<string, Book>} */
export function knownBooks() {
  const own = all("[data-this-book]").map(({ dataset }) => JSON.parse(dataset.thisBook ?? ""));
  return { ...recall("books", {}), ...Object.fromEntries(own.map((book) => [book.id, book])) };
}

/** @param {(book: Book) => boolean} isGone */
export const forgetBooks = (isGone) =>
  remember("books", Object.fromEntries(Object.entries(knownBooks()).filter(([, book]) => !isGone(book))));

export function startBooks() {
  const books = knownBooks();
  if (all("[data-this-book]").length) remember("books", books);

  for (const anchor of all("[data-book-of-game]")) {
    const book = books[anchor.dataset.bookOfGame ?? ""];
    if (book) Object.assign(anchor, { href: `/book/${book.link}`, hidden: false });
  }

  // A link that has been replaced, or whose book is deleted, is not offered again.
  if (document.querySelector("[data-refused='no-such-book']"))
    forgetBooks(({ link }) => location.href.includes(link));
}
