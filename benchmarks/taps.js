// The page's side of taps.py. Each line in is a view and a move; each line out is the taps and the ms that it took.
import { createInterface } from "node:readline";
import { readMove } from "#client/table/notation.js";
import { table } from "../tests/client/support/table.js";

const settings = JSON.parse(process.argv[2]);
const STEP_MS = 10;
// Less than the time for a knock, which the page would report as missed.
const PATIENCE_MS = 4000;

function cost(view, move) {
  const page = table(null, { settings }).show(view);
  const isMade = () => page.sent().some((command) => command.type === "move");
  for (let ms = STEP_MS; ms <= PATIENCE_MS; ms += STEP_MS) {
    page.wait(STEP_MS);
    if (isMade()) return [0, ms];
  }
  const { action, tile, train } = readMove(move);
  if (tile) page.pickUp(tile);
  else page.tap(action);
  if (isMade()) return [1, 0];
  page.dispatch({ type: "lane-tapped", train });
  if (!isMade()) throw new Error(`The page did not make ${move}`);
  return [2, 0];
}

for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(cost(...JSON.parse(line))));
