import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrangeAs,
  emptyArrangement,
  flip,
  nudge,
  place,
  regroup,
  takeIn,
  tilesIn,
} from "#client/table/arrangement.js";
import { view } from "./support/table.js";

const shown = view();
const dealt = takeIn(emptyArrangement(0), 1, shown.round.hand);

test("new tiles go last among the spares, highest first", () => {
  assert.deepEqual(dealt.spares, ["12-5", "9-9", "8-1", "5-3"]);
  assert.deepEqual(takeIn(flip(dealt, "8-1"), 1, ["8-1", "11-0"]).spares, [
    "12-5",
    "9-9",
    "1-8",
    "5-3",
    "11-0",
  ]);
});

test("a new round starts afresh", () => {
  assert.deepEqual(takeIn(regroup(dealt, shown, "9-9"), 2, ["9-9"]), {
    round: 2,
    train: [],
    spares: ["9-9"],
  });
});

test("a played tile is not shown, but keeps its place for a take-back", () => {
  const played = view({ round: { hand: ["5-3", "12-5", "8-1"] } });
  const after = takeIn(dealt, 1, played.round.hand);
  assert.deepEqual(tilesIn(after, played, "spares"), ["12-5", "8-1", "5-3"]);
  assert.deepEqual(tilesIn(after, shown, "spares"), dealt.spares);
});

test("in My train a tile turns to meet the train's end, or the tile before it", () => {
  const backwards = flip(flip(dealt, "12-5"), "5-3");
  assert.deepEqual(regroup(regroup(backwards, shown, "12-5"), shown, "5-3").train, ["12-5", "5-3"]);
});

test("a tile is placed before another, and placing it before itself does nothing", () => {
  assert.deepEqual(place(dealt, shown, "12-5", "spares", "5-3").spares, ["9-9", "8-1", "12-5", "5-3"]);
  assert.deepEqual(place(dealt, shown, "9-9", "spares", "9-9"), dealt);
});

test("a nudge moves one step, crosses between the groups, and stops at the ends", () => {
  assert.deepEqual(nudge(dealt, shown, "9-9", 1).spares, ["12-5", "8-1", "9-9", "5-3"]);
  const crossed = nudge(dealt, shown, "12-5", -1);
  assert.deepEqual(crossed.train, ["12-5"]);
  assert.deepEqual(nudge(crossed, shown, "12-5", 1), dealt);
  assert.deepEqual(nudge(crossed, shown, "12-5", -1), crossed);
  assert.deepEqual(nudge(dealt, shown, "5-3", 1), dealt);
});

test("a plan keeps the tiles that it does not know", () => {
  assert.deepEqual(arrangeAs(dealt, ["12-5", "5-3"], ["8-1"]), {
    round: 1,
    train: ["12-5", "5-3"],
    spares: ["8-1", "9-9"],
  });
});
