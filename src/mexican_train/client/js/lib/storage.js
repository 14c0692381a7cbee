// What is kept on the device. Storage can be blocked or full, and the game must go on without it.

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** It is also told to the document, as a "remembered" event. @param {string} key @param {unknown} value null forgets the key */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    document.dispatchEvent(new CustomEvent("remembered", { detail: key }));
  } catch {
    // It lasts until the page is closed instead.
  }
}

/** @param {string} prefix */
export function rememberedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
