import assert from "node:assert/strict";
import { test } from "node:test";
import { initialState, reduce } from "#client/planner/state.js";
import { tilesIn } from "#client/planner/typed.js";
import { distinctPlans, sizeOf } from "#client/planner/words.js";
import { headless } from "./support/page.js";

const planner = (kept = {}) =>
  headless(reduce, initialState(kept)).dispatch({ type: "set-chosen", set: "12" });
const read = (...hand) => ({ answer: { hand } });
const toggle = (tile) => ({ type: "tile-toggled", tile });

test("a tap adds a tile to the text, or takes it out", () => {
  const page = planner({ text: "5/12" });
  assert.equal(page.dispatch(toggle("5-3")).request.fields.tiles, "12-5 5-3");
  assert.equal(page.dispatch(toggle("12-5")).request.fields.tiles, "5-3");
});

test("a tap keeps text that cannot be read", () => {
  const page = planner({ text: "and" }).answer({ refusal: { text: "Not a tile." } });
  assert.equal(page.state.trouble, "Not a tile.");
  assert.equal(page.dispatch(toggle("5-3")).state.text, "and 5-3");
});

test("typing asks once, when it pauses", () => {
  const page = planner()
    .dispatch({ type: "typed", text: "1" })
    .wait(300)
    .dispatch({ type: "typed", text: "1-2" });
  assert.deepEqual(page.wait(349).effectsOf("request"), []);
  assert.equal(page.wait(1).request.fields.tiles, "1-2");
});

test("the tiles are read from the text in the ways that people write them", () => {
  for (const text of ["5-12 3-3", "12 5, 3 3", "[12,5] [3|3]", "12 – 5; 3X3", "7 12-5 and 3:3"])
    assert.deepEqual(tilesIn(text), ["12-5", "3-3"], text);
});

test("Clear shows at once, and neither a tap nor a late answer undoes it", () => {
  const page = planner({ text: "12-5" }).answer(read("12-5")).dispatch(toggle("5-5"));
  page.dispatch({ type: "cleared" }).answer(read("12-5", "5-5"));
  assert.deepEqual([page.state.solved, page.state.waiting], [null, false]);
  assert.equal(page.dispatch(toggle("5-3")).state.text, "5-3");
});

test("taps still toggle after an error", () => {
  const page = planner({ text: "12-5" }).answer({ refusal: { text: "No line.", code: "offline" } });
  assert.equal(page.dispatch(toggle("5-3"), toggle("12-5")).state.text, "5-3");
});

test("a smaller set lowers the needed number, and that is remembered", () => {
  const page = planner().dispatch({ type: "set-chosen", set: "9" });
  assert.deepEqual(page.effectsOf("remember")[0].value, { text: "", set: "9", end: 9 });
  assert.equal(page.dispatch({ type: "set-chosen", set: "15" }).state.end, 12);
  assert.equal(planner({ text: "1-2", end: null }).request.fields.end, "");
});

test("the same train the other way round is no alternative", () => {
  const [one, other] = [
    ["3-5", "5-1"],
    ["1-5", "5-3"],
  ].map((train) => ({ train, tiles: 2 }));
  assert.equal(distinctPlans({ tiles: one, pips: one, plain: other }).length, 1);
});

test("goals with the same train share it, and a goal with none is left out", () => {
  const plan = { train: ["12-5", "5-5"], tiles: 2 };
  const plans = { tiles: plan, pips: { ...plan }, plain: { train: [], tiles: 0 } };
  assert.deepEqual(distinctPlans(plans), [{ plan, goals: ["Most tiles", "Most pips"] }]);
  assert.equal(sizeOf(["1-0"]), "1 tile, 1 pip");
});
