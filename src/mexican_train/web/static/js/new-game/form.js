// The form for a new game. Its fields are its state.
import { byId, closest, find, pageData } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { lengthsOffered } from "./length.js";

const LIKELY_PLAYERS = 4;

export function startForm() {
  /** @type {{presets: Record<string, Record<string, string>>, hands: Record<string, number[]>, mostBots: number}} */
  const { presets, hands, mostBots } = pageData("setup-data");
  const form = find("#setup", HTMLFormElement);
  const bots = byId("bots");
  const length = find("[name=rounds]", HTMLSelectElement);

  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const withFriends = () => field("friends").value === "true";

  let preset = field("preset").value;
  let fullLength = Number(field("set").value) + 1;

  /** House rules that the person has not touched follow the preset. */
  function followPreset() {
    const next = field("preset").value;
    for (const [name, value] of Object.entries(presets[next])) {
      if (field(name).value === presets[preset][name]) field(name).value = value;
    }
    preset = next;
  }

  function showLengths() {
    const botCount = bots.children.length;
    const people = withFriends() ? Math.max(2, LIKELY_PLAYERS - botCount) : 1;
    const sizes = hands[`${preset} ${field("set").value}`];
    const usualHand = sizes[Math.min(Math.max(people + botCount - 2, 0), sizes.length - 1)];
    field("hand").placeholder = t("Usual: {hand}", { hand: usualHand });
    const table = { people, bots: botCount, hand: Number(field("hand").value) || usualHand };

    const most = Number(field("set").value) + 1;
    const before = Number(length.value) || fullLength;
    const chosen = before === fullLength ? most : Math.min(before, most);
    const options = lengthsOffered(table, chosen, most).map(({ rounds, minutes }) => {
      const label = tn("{count} round, about {minutes} min", "{count} rounds, about {minutes} min", rounds, {
        minutes,
      });
      return new Option(label, String(rounds), false, rounds === chosen);
    });
    length.replaceChildren(...options);
    fullLength = most;
  }

  function show() {
    followPreset();
    showLengths();
    field("name").required = withFriends();
    byId("friends-note").hidden = !withFriends();
    byId("add-bot").hidden = bots.children.length >= mostBots;
  }

  function addBot() {
    bots.append(find("#bot-row", HTMLTemplateElement).content.cloneNode(true));
  }

  form.addEventListener("change", ({ target }) => {
    if (target === length) return;
    if (closest(target, "[name=friends]")) {
      bots.replaceChildren();
      if (!withFriends()) for (let seat = 1; seat < LIKELY_PLAYERS; seat++) addBot();
    }
    show();
  });

  form.addEventListener("click", ({ target }) => {
    if (closest(target, "#add-bot")) addBot();
    else if (closest(target, "[data-remove-bot]")) closest(target, "li")?.remove();
    else return;
    show();
    byId("add-bot").focus();
  });

  // The browser can point at a wrong value only when its section is unfolded.
  form.addEventListener(
    "invalid",
    ({ target }) => closest(target, "details")?.setAttribute("open", ""),
    true,
  );

  show();
}
