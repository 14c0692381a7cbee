import assert from "node:assert/strict";
import { test } from "node:test";
import { tileName } from "#client/lib/tiles.js";
import { choices, initialState, reduce } from "#client/photo/state.js";
import { pad } from "./support/pad.js";
import { headless } from "./support/page.js";

const read = (...names) =>
  headless(reduce, initialState()).dispatch(
    { type: "opened", purpose: { title: "Ada", set: 12, hub: 12 } },
    { type: "photo-taken" },
    { type: "counted", answer: { tiles: names.map((tile) => ({ tile, corners: [], unsure: false })) } },
  );

test("the choices are the whole set once, and begin with what shares a half", () => {
  for (const tile of [undefined, "9-4", "5-5"]) {
    const names = choices(12, tile).flat().map(tileName);
    assert.deepEqual([names.length, new Set(names).size], [91, 91]);
  }
  const [first, second] = choices(12, "9-4");
  assert.deepEqual([first.length, first[0], second[0]], [13, "9-12", "4-12"]);
});

test("a correction to a tile that is there already puts that one in doubt", () => {
  const page = read("9-4", "9-5").dispatch({ type: "edited", at: 1 }, { type: "tile-chosen", tile: "9-4" });
  assert.deepEqual(
    page.state.tiles.map(({ unsure }) => unsure),
    [true, false],
  );
});

test("tiles are handed over once", () => {
  const page = read("9-4").dispatch(
    { type: "accepted" },
    { type: "accepted" },
    { type: "dialog-changed", id: null },
  );
  assert.deepEqual(page.effects, [{ type: "finish", tiles: ["9-4"] }]);
});

test("the pad doubts a photo's tiles like any others", () => {
  const page = pad()
    .open(0)
    .dispatch({ type: "photo-closed", tiles: ["12-12", "2-1"] });
  assert.deepEqual([page.sent(), page.state.dialog, page.state.keypad.text], [[], "keypad", "24+3"]);
  assert.match(page.state.keypad.doubt, /is the hub/);
});
