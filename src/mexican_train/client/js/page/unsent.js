import { rememberedKeys } from "../lib/storage.js";

const LOOK_MS = 2500;

/** Scores that were typed with no connection go from whichever page has one. @param {string} ownPad which its own page sends */
export function watchUnsent(ownPad) {
  const leftAlone = new Set([ownPad]);
  let [isBusy, failures] = [false, 0];
  async function look() {
    // The keys are those of offline/keys.js.
    if (isBusy || !["pad ", "pad-view new-"].flatMap(rememberedKeys).length) return;
    isBusy = true;
    try {
      // A browser does not fetch again a module that it once failed to get.
      const again = failures ? `?${failures}` : "";
      const { sendUnsent } = await import(`../offline/sending.js${again}`);
      await sendUnsent(leftAlone);
    } catch {
      failures += 1;
    }
    isBusy = false;
  }
  look();
  setInterval(look, LOOK_MS);
  addEventListener("online", look);
}
