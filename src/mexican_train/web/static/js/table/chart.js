// The race: everyone's total after each round. Each line ends in a name, so colour is never needed.
import { svg } from "../dom.js";
import { t } from "../i18n.js";
import { nameOf } from "./story.js";

/** @import { TableView } from "./messages.js" */

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [350, 34, 232, 12, 26];
const LABEL_HEIGHT = 16;
const LONGEST_NAME = 9;

/** A round number for the distance between grid lines. @param {number} highest */
const gridStep = (highest) => [5, 10, 25, 50, 100, 250, 500].find((step) => highest / step <= 5) ?? 1000;

/** @param {string} name */
const shortened = (name) =>
  [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

/** @param {TableView} view */
export function drawChart(view) {
  const { results, seats } = view;
  const floor = TOP + Math.max(150, seats.length * LABEL_HEIGHT);
  const highest = Math.max(1, ...seats.map((seat) => seat.total));
  const step = gridStep(highest);
  const gridLines = Math.ceil(highest / step);
  const x = (/** @type {number} */ round) => LEFT + ((RIGHT - LEFT) * round) / results.length;
  const y = (/** @type {number} */ total) => floor - ((floor - TOP) * total) / (gridLines * step);

  const grid = Array.from({ length: gridLines + 1 }, (_, line) => [
    svg("path", { class: "grid", d: `M${LEFT} ${y(line * step)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(line * step) + 4, "text-anchor": "end" }, line * step),
  ]).flat();
  const everyNth = Math.ceil(results.length / 8);
  const rounds = results
    .map((_, index) => index + 1)
    .filter((round) => (results.length - round) % everyNth === 0)
    .map((round) => svg("text", { x: x(round), y: floor + 18, "text-anchor": "middle" }, round));

  const lowestFirst = seats.map((_, seat) => seat).sort((a, b) => seats[a].total - seats[b].total);
  let labelY = floor + LABEL_HEIGHT;
  const lines = lowestFirst.map((seat, rank) => {
    const roomForTheRest = TOP + (seats.length - 1 - rank) * LABEL_HEIGHT;
    labelY = Math.max(Math.min(y(seats[seat].total), labelY - LABEL_HEIGHT), roomForTheRest);
    let total = 0;
    const points = results.map((result, index) => {
      total += result.scores[seat];
      return `L${x(index + 1)} ${y(total)}`;
    });
    return svg(
      "g",
      { class: `racer r${seat % 6}${seat === view.you ? " mine" : ""}` },
      svg("path", { d: `M${x(0)} ${y(0)}${points.join("")}` }),
      svg("path", { class: "leader", d: `M${RIGHT} ${y(total)}L${RIGHT + 10} ${labelY}` }),
      svg("circle", { cx: RIGHT, cy: y(total), r: 3.5 }),
      svg("text", { x: RIGHT + 12, y: labelY + 4 }, `${total} ${shortened(nameOf(view, seat))}`),
    );
  });
  const label = t("Chart of each player’s total after each round. Lowest is best.");
  const viewBox = `0 0 ${WIDTH} ${floor + BOTTOM}`;
  return svg(
    "svg",
    { class: "chart", viewBox, role: "img", "aria-label": label },
    ...grid,
    ...rounds,
    ...lines,
  );
}
