import { ON_DEVICE } from "../lib/host.js";
import { listCopies } from "../offline/pads.js";
import { keepOfflinePages } from "../offline/pages.js";
import { startPage } from "../page/start.js";
import { listBooks } from "./books.js";
import { startPlayNow } from "./play-now.js";

startPage();
if (!ON_DEVICE) listBooks();
listCopies({ onlyUnsent: true });
for (const type of ["remembered", "storage"])
  addEventListener(type, () => listCopies({ onlyUnsent: true }), true);
keepOfflinePages();
const form = document.getElementById("play-now");
if (form instanceof HTMLFormElement) startPlayNow(form);
document.getElementById("join")?.addEventListener("toggle", () => document.getElementById("code")?.focus());
