// Picking people from a record book's members. Any other name is asked about before its form is sent.
import { all, button, closest, html } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../lib/requests.js";
import { knownBooks } from "./books.js";

const folded = (/** @type {string} */ name) => name.trim().toLowerCase();

/** @param {HTMLElement} picker */
const bookOf = (picker) => knownBooks()[picker.dataset.ofBook ?? ""];

/** @param {HTMLElement} picker */
const fieldsOf = (picker) =>
  /** @type {HTMLInputElement[]} */ (all("input", picker.closest("form") ?? picker)).filter(
    ({ name, type, disabled }) =>
      type === "text" && !disabled && picker.dataset.picks?.split(" ").includes(name),
  );

/** The field with a name that is no member's, and that nobody has vouched for. @param {HTMLElement} picker */
function doubtedField(picker) {
  const { members = [], others = [] } = bookOf(picker) ?? {};
  const known = [...members, ...others].map(folded);
  const isDoubted = (/** @type {HTMLInputElement} */ { value, dataset }) =>
    folded(value) && !known.includes(folded(value)) && dataset.confirmed !== value;
  return members.length ? fieldsOf(picker).find(isDoubted) : undefined;
}

/** @param {HTMLInputElement} field @param {string} name */
function write(field, name) {
  field.value = name;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} picker @param {string} name */
function pick(picker, name) {
  const holding = (/** @type {string} */ text) =>
    fieldsOf(picker).find(({ value }) => folded(value) === folded(text));
  const [own, doubted] = [holding(name), picker.dataset.asking && doubtedField(picker)];
  if (own) return write(own, "");
  if (!doubted && !holding("")) all("#add-name:not([hidden])")[0]?.click();
  const isFull = picker.dataset.picks === "player";
  const field = doubted || holding("") || (!isFull && fieldsOf(picker)[0]);
  if (!field) return;
  write(field, name);
  field.blur();
}

/** @param {HTMLElement} picker @param {HTMLInputElement} field */
function question(picker, field) {
  const name = field.value.trim();
  const answer = (/** @type {string} */ answer) => () => {
    field.dataset.confirmed = field.value;
    // If this is lost, the book's page asks again.
    ask("POST", `/book/${bookOf(picker).link}/names`, { name, answer }, 3000).then(() => {
      draw(picker);
      all("button:not([type=button])", picker.closest("form") ?? picker)
        .at(-1)
        ?.click();
    });
    draw(picker);
  };
  return html(
    "div",
    { class: "warning stack", role: "alert" },
    t("{name} is not a member. Tap the member that you mean, or say who it is.", { name }),
    html(
      "p",
      { class: "row" },
      button("member", t("A new member"), answer("member")),
      button("guest", t("Only a guest"), answer("guest")),
    ),
  );
}

/** @param {HTMLElement} picker */
function draw(picker) {
  const [members, doubted] = [bookOf(picker)?.members ?? [], picker.dataset.asking && doubtedField(picker)];
  const chosen = fieldsOf(picker).map(({ value }) => folded(value));
  const focused = picker.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const chips = members.map((name) => {
    const isChosen = chosen.includes(folded(name));
    return button(`pick ${name}`, name, () => pick(picker, name), {
      class: isChosen && "primary",
      "aria-pressed": String(isChosen),
    });
  });
  // A form with its own list of members needs no second one.
  const offers = members.length > 0 && (doubted || !picker.closest("form")?.querySelector(".ticks"));
  if (!doubted) delete picker.dataset.asking;
  picker.hidden = !offers;
  picker.replaceChildren(
    ...(doubted ? [question(picker, doubted)] : []),
    html("div", { class: "row picks", role: "group", "aria-label": t("Members") }, ...chips),
  );
  chips.find(({ dataset }) => dataset.key === focused)?.focus();
}

export const drawPickers = () => all("[data-picks]").forEach(draw);

export function startMembers() {
  for (const picker of all("[data-picks]")) {
    const [own] = fieldsOf(picker).filter(({ dataset }) => "ownName" in dataset);
    const you = bookOf(picker)?.you;
    if (own && you && !own.defaultValue) own.value = you;
    if (own && you) own.dataset.member = you;
  }
  drawPickers();
  document.addEventListener("input", drawPickers);
  document.addEventListener("reset", () => setTimeout(drawPickers));
  // Before the form's own handlers.
  const check = (/** @type {Event} */ event) => {
    const picker = closest(event.target, "form")?.querySelector("[data-picks]");
    if (!(picker instanceof HTMLElement && doubtedField(picker))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    picker.dataset.asking = "true";
    draw(picker);
    picker.scrollIntoView({ block: "center" });
  };
  addEventListener("submit", check, true);
}
