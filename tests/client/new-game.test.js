import assert from "node:assert/strict";
import { test } from "node:test";
import { lengthsOffered } from "#client/new-game/length.js";

const TABLE = { people: 1, bots: 3, hand: 15 };

test("lengths run from three rounds, in minutes rounded to five", () => {
  assert.deepEqual(lengthsOffered(TABLE, 4, 4), [
    { rounds: 3, minutes: 10 },
    { rounds: 4, minutes: 15 },
  ]);
});

test("a shorter game that is already chosen stays on offer", () => {
  assert.deepEqual(lengthsOffered(TABLE, 1, 13)[0], { rounds: 1, minutes: 5 });
});
