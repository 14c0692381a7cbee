// The second half of a double tap does nothing. A blocking script, since that tap may land on a page that is still loading.
{
  const RADIUS_PX = 26;
  const HOLD_MS = 450;
  const REPEATABLE = `[data-repeats], textarea, input:not([type=checkbox], [type=radio], [type=file], [type=submit])`;

  const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
  let tap = { x: 0, y: 0, at: 0 };
  let timer = 0;
  let swallowing = false;

  // Nothing outside a modal dialog can lie over it.
  const place = () => (document.querySelector("dialog[open]") ?? document.documentElement).append(shield);

  /** @param {typeof tap} latest */
  const raise = (latest) => {
    const left = latest.at + HOLD_MS - Date.now();
    if (!(left > 0 && left <= HOLD_MS)) return;
    tap = latest;
    shield.style.cssText = `left: ${tap.x}px; top: ${tap.y}px; --reach: ${RADIUS_PX}px`;
    place();
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), left);
  };

  /** @param {Event} event */
  const swallow = (event) => {
    if (!swallowing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  // The press decides, however long it lasts. A browser may hand a touch to a button nearby, so its place counts too.
  /** @param {PointerEvent} event */
  const press = (event) => {
    const near = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < RADIUS_PX - 2;
    swallowing = event.target === shield || (shield.isConnected && near);
    swallow(event);
  };

  /** @param {MouseEvent} event */
  const click = (event) => {
    const { detail, target, clientX: x, clientY: y } = event;
    // A key or a screen reader counts no clicks.
    if (!detail) return;
    swallow(event);
    if (swallowing || (target instanceof Element && target.closest(REPEATABLE))) {
      swallowing = false;
      return;
    }
    raise({ x, y, at: Date.now() });
    try {
      sessionStorage.setItem("tap", JSON.stringify(tap));
    } catch {
      // Storage is blocked, so the shield ends with this page.
    }
  };

  const carryOver = () => {
    try {
      raise(JSON.parse(sessionStorage.getItem("tap") ?? "{}"));
    } catch {
      // As above.
    }
  };

  addEventListener("pointerdown", press, true);
  addEventListener("mousedown", swallow, true);
  addEventListener("click", click, true);
  addEventListener("pageshow", carryOver);
  new MutationObserver(() => shield.isConnected && place()).observe(document, {
    subtree: true,
    attributeFilter: ["open"],
  });
  carryOver();
}

// On a slow line the old page stays long after the shield has gone, so a form that leaves it is sent only once.
{
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method === "dialog") return;
    if (form.hasAttribute("data-sent")) event.preventDefault();
    form.toggleAttribute("data-sent", true);
  });

  const release = () => {
    for (const form of document.forms) form.removeAttribute("data-sent");
  };
  // After Back, and after Stop in the browsers that tell of it.
  addEventListener("pageshow", ({ persisted }) => persisted && release());
  /** @type {{navigation?: EventTarget}} */ (window).navigation?.addEventListener("navigateerror", release);
}
