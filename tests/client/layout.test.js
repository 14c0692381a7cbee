import assert from "node:assert/strict";
import { test } from "node:test";
import { fitBoth, inDrawingOrder, tailLength } from "#client/board/layout/lanes.js";
import { fitStar } from "#client/board/layout/star.js";
import { shortName } from "#client/lib/names.js";

test("one's own lane is last, nearest the hand", () => {
  const order = (direction) => inDrawingOrder(["0", "1", "2", "M"], 0, direction);
  assert.deepEqual(order("left"), ["M", "1", "2", "0"]);
  assert.deepEqual(order("right"), ["M", "2", "1", "0"]);
});

test("a phone has one column for five lanes, and two for nine", () => {
  const columns = (lanes, tiles) => fitBoth({ width: 360, height: 455 }, lanes, tiles, 1, 0).lanes.columns;
  assert.equal(columns(5, 15), 1);
  assert.equal(columns(9, 9), 2);
});

test("however large the hand, every lane keeps a finger's height and the rack a row", () => {
  for (let lanes = 3; lanes <= 13; lanes++)
    for (let tiles = 0; tiles <= 60; tiles++) {
      const fit = fitBoth({ width: 360, height: 455 }, lanes, tiles, 1, 0);
      assert.ok(fit.lanes.lane >= 44, `${lanes} lanes, ${tiles} tiles`);
      assert.ok(fit.rack.height >= fit.rack.row, `${lanes} lanes, ${tiles} tiles`);
    }
});

test("a larger setting makes no tile and no name smaller, at any table", () => {
  const sizes = ({ lanes, rack }) => [lanes.u, lanes.font, rack.u];
  for (const [width, height] of [
    [320, 426],
    [390, 522],
    [810, 880],
    [1440, 799],
  ])
    for (let lanes = 3; lanes <= 13; lanes++)
      for (let tiles = 1; tiles <= 46; tiles += 3) {
        const [usual, large, largest] = [1, 1.15, 1.3].map((zoom) =>
          sizes(fitBoth({ width, height }, lanes, tiles, zoom, 0)),
        );
        const grows = usual.every((size, index) => size <= large[index] && large[index] <= largest[index]);
        assert.ok(grows, `${width} px, ${lanes} lanes, ${tiles} tiles`);
      }
});

test("a long train shows its tail, in which a double takes half the length", () => {
  const tiles = ["12-5", "5-3", "3-3", "3-1"];
  assert.equal(tailLength(tiles, 148, 20, 30), 4);
  assert.equal(tailLength(tiles, 147, 20, 30), 3);
  assert.equal(tailLength(tiles, 135, 20, 30), 2);
  assert.equal(tailLength(tiles, 0, 20, 30), 1);
});

test("on a television every owner is on the table, clear of the others, with a tile and a slot", () => {
  for (let count = 3; count <= 13; count++) {
    const { u, owner, spokes } = fitStar({ width: 1896, height: 880 }, count);
    assert.ok(u >= 32, `${count} trains have tiles of ${u}`);
    for (const [index, { x, y, start, reach }] of spokes.entries()) {
      assert.ok(Math.abs(x) + owner.width / 2 < 949 && Math.abs(y) + owner.height / 2 < 441);
      assert.ok(reach - start >= 6 * u);
      for (const other of spokes.slice(0, index))
        assert.ok(Math.abs(x - other.x) > owner.width || Math.abs(y - other.y) > owner.height);
    }
  }
});

test("a name that is too long is shortened as a person would write it", () => {
  const within = (most) => shortName("Grandmother Ingeborg", (text) => text.length <= most);
  assert.deepEqual([20, 14, 11, 7, 1].map(within), [
    "Grandmother Ingeborg",
    "Grandmother I.",
    "G. Ingeborg",
    "Grandm.",
    "G",
  ]);
});
