import assert from "node:assert/strict";
import { test } from "node:test";
import { andThen, createStore } from "#client/lib/store.js";

function counter(effects, runners = {}) {
  const log = [];
  const store = createStore({
    state: 0,
    reduce: (count, { type }) => [count + 1, ...(effects[type] ?? [])],
    draw: (count) => log.push(`draw ${count}`),
    runners: { note: ({ text }) => log.push(text), ...runners },
  });
  return { store, log };
}

test("early effects run before drawing, the others after it, and falsy ones never", () => {
  const { store, log } = counter({
    go: [{ type: "note", text: "late" }, false, { type: "note", text: "early", early: true }],
  });
  store.dispatch({ type: "go" });
  assert.deepEqual(log, ["early", "draw 1", "late"]);
});

test("an event that an effect raises waits for the other effects", () => {
  const again = (_, { dispatch }) => dispatch({ type: "other" });
  const { store, log } = counter({ go: [{ type: "again" }, { type: "note", text: "last" }] }, { again });
  store.dispatch({ type: "go" });
  assert.deepEqual(log, ["draw 1", "last", "draw 2"]);
});

test("the store goes on after an effect has thrown", () => {
  const { store } = counter({ go: [{ type: "fail" }] }, { fail: () => assert.fail("broken") });
  assert.throws(() => store.dispatch({ type: "go" }), /broken/);
  store.dispatch({ type: "other" });
  assert.equal(store.state, 2);
});

test("andThen passes the state on and keeps the effects in order", () => {
  assert.deepEqual(
    andThen(
      [1, "a"],
      (n) => [n + 1],
      (n) => [n * 10, "b", "c"],
    ),
    [20, "a", "b", "c"],
  );
});
