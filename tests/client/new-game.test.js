import assert from "node:assert/strict";
import { test } from "node:test";
import { daysFor, minutesFor } from "#client/parts/length.js";

const TABLE = { people: 1, sharing: 1, bots: 3, hand: 15 };

test("from ten minutes up, a length is rounded to five", () => {
  assert.deepEqual(
    [1, 2, 3, 4].map((rounds) => minutesFor(TABLE, rounds)),
    [3, 6, 9, 10],
  );
});

test("handing a device round takes longer than playing on one each", () => {
  const minutes = (sharing) => minutesFor({ people: 3, sharing, bots: 0, hand: 15 }, 13);
  assert.deepEqual([minutes(1), minutes(3)], [70, 115]);
});

test("a slow game of four takes about two weeks a round", () => {
  assert.equal(daysFor({ ...TABLE, people: 4, bots: 0 }, 1, 1), 14);
});
