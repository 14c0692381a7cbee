const IDLE_MS = 30 * 60_000;

/**
 * Keep the screen on while the page shows. Browsers allow it only over https or on localhost.
 * @param {boolean} untouched for a screen that nobody taps; any other may sleep once it has been left for half an hour
 */
export function keepAwake(untouched = false) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let held;
  let timer = 0;

  function renew() {
    if (document.hidden) return;
    clearTimeout(timer);
    if (!untouched) timer = setTimeout(async () => (await held)?.release(), IDLE_MS);
    // The browser lets go whenever the page is hidden. Safari refuses until a tap, and any may on a low battery.
    held = Promise.resolve(held).then((lock) =>
      // eslint-disable-next-line compat/compat -- without it the screen sleeps as usual
      lock && !lock.released ? lock : navigator.wakeLock?.request("screen").catch(() => undefined),
    );
  }

  for (const type of ["visibilitychange", "click", "keydown"]) document.addEventListener(type, renew);
  renew();
}
