// In an iOS Home Screen app a download opens as a page with no way back, so the file goes to the share sheet.
import { closest } from "../lib/dom.js";

/** @param {string} address */
async function share(address) {
  const response = await fetch(address);
  const name = response.headers.get("content-disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (!name) return location.assign(address); // A refusal, which is an ordinary page.
  const data = await response.blob();
  await navigator.share({ files: [new File([data], name, { type: data.type })] });
}

export function startDownloads() {
  if (!("standalone" in navigator && navigator.standalone)) return;
  document.addEventListener("click", (event) => {
    const link = closest(event.target, "a[download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    // A new window has a Done button.
    share(link.href).catch((error) => error.name === "AbortError" || open(link.href));
  });
}
