import assert from "node:assert/strict";
import { test } from "node:test";
import { lengthsOffered } from "#client/new-game/length.js";

const TABLE = { people: 1, sharing: 1, bots: 3, hand: 15 };

test("lengths run from one round, and from ten minutes up are rounded to five", () => {
  assert.deepEqual(lengthsOffered(TABLE, 4), [
    { rounds: 1, minutes: 4 },
    { rounds: 2, minutes: 8 },
    { rounds: 3, minutes: 10 },
    { rounds: 4, minutes: 15 },
  ]);
});

test("handing a device round takes longer than playing on one each", () => {
  const minutes = (sharing) => lengthsOffered({ people: 3, sharing, bots: 0, hand: 15 }, 13)[12].minutes;
  assert.deepEqual([minutes(1), minutes(3)], [80, 125]);
});
