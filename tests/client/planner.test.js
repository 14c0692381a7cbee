import assert from "node:assert/strict";
import { test } from "node:test";
import { initialState, reduce } from "#client/planner/state.js";
import { distinctPlans, sizeOf } from "#client/planner/words.js";
import { headless } from "./support/page.js";

const planner = (kept = {}) =>
  headless(reduce, initialState(kept)).dispatch({ type: "set-chosen", set: "12" });
const read = (...hand) => ({ answer: { hand } });
const toggle = (tile) => ({ type: "tile-toggled", tile });

test("a tap adds a tile to the text, or takes it out", () => {
  const page = planner({ text: "5/12" }).answer(read("12-5"));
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

test("a late answer to an earlier question is dropped", () => {
  const page = planner();
  const earlier = page.request;
  page.dispatch(toggle("5-3")).answer(read("5-3")).answer(read(), earlier);
  assert.deepEqual(page.state.picked, ["5-3"]);
});

test("a smaller set lowers the needed number, and that is remembered", () => {
  const page = planner().dispatch({ type: "set-chosen", set: "9" });
  assert.deepEqual(page.effectsOf("remember")[0].value, { text: "", set: "9", end: 9 });
  assert.equal(planner({ end: null }).request.fields.end, "");
});

test("goals with the same train share it, and a goal with none is left out", () => {
  const plan = { train: ["12-5", "5-5"], tiles: 2 };
  const plans = { tiles: plan, pips: { ...plan }, plain: { train: [], tiles: 0 } };
  assert.deepEqual(distinctPlans(plans), [{ plan, goals: ["Most tiles", "Most pips"] }]);
  assert.equal(sizeOf(["1-0"]), "1 tile, 1 pip");
});
