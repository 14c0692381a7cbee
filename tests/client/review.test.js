import assert from "node:assert/strict";
import { test } from "node:test";
import { playersOf, sumsOf, turningPoints } from "#client/review/findings.js";
import { initialState, reduce } from "#client/review/state.js";
import { headless } from "./support/page.js";

const GAME = { subject: "S", names: ["Ada", "Bo"], you: 1, rounds: 2 };
const judged = (answers = []) => ({ answer: { answers, result: 3, choices: 2, luck: 1 } });
const review = (round) =>
  headless(reduce, initialState(GAME, `?round=${round}`)).dispatch({ type: "opened" });
const wholeGame = () => review(0).answer({ answer: { steps: [{}] } });
const costs = (...pairs) => judged(pairs.map(([cost, verdict], at) => ({ cost, verdict, number: at + 1 })));
const asked = (page) => page.effectsOf("request").map(({ method, path }) => `${method} ${path}`);

test("the address chooses the round and the seat, if they exist", () => {
  const chosen = (search) => [initialState(GAME, search)].map(({ round, seat }) => `${round}/${seat}`)[0];
  assert.equal(chosen("?round=2&seat=0"), "2/0");
  assert.equal(chosen("?round=3&seat=-1"), "0/1");
});

test("the table is fetched first, then the chosen player's review, then the others'", () => {
  const page = review(2);
  assert.deepEqual(asked(page), ["GET /review/S/2"]);
  assert.deepEqual(asked(page.answer({ answer: { steps: [] } })), ["POST /review/S/2/1"]);
  assert.deepEqual(asked(page.answer(judged())), ["POST /review/S/2/0"]);
  assert.deepEqual(asked(page.answer(judged())), []);
  assert.deepEqual(asked(page.dispatch({ type: "round-chosen", round: 0 })), ["GET /review/S/1"]);
  assert.deepEqual(asked(page.answer({ answer: { steps: [] } })), ["POST /review/S/1/1"]);
});

test("an unfinished review is asked for again, until another is chosen", () => {
  const page = wholeGame().answer({ answer: { progress: 0.5 } });
  assert.equal(page.state.progress, 0.5);
  assert.deepEqual(asked(page.wait(400)), ["POST /review/S/1/1"]);
  const outdated = page.request;
  assert.deepEqual(asked(page.dispatch({ type: "round-chosen", round: 2 })), ["GET /review/S/2"]);
  assert.equal(page.answer({ answer: { progress: 0.7 } }, outdated).state.progress, 0);
});

test("a refusal shows until an answer comes, and steps taken meanwhile count", () => {
  const page = review(1).answer({ refusal: { code: "offline", text: "No." } });
  assert.deepEqual([page.state.trouble, page.request.retry], ["No.", true]);
  page
    .dispatch({ type: "stepped", by: 1 }, { type: "stepped", by: 1 })
    .answer({ answer: { steps: [{}, {}] } });
  assert.deepEqual([page.state.trouble, page.state.step], ["", 1]);
});

test("stepping stays within the round", () => {
  const page = review(1).answer({ answer: { steps: [{}, {}] } });
  assert.equal(page.dispatch({ type: "stepped", by: -1 }).state.step, 0);
  assert.equal(page.dispatch({ type: "stepped", by: 1 }, { type: "stepped", by: 1 }).state.step, 1);
});

test("the turning points are the three costliest that are not fine, as they came", () => {
  const { state } = wholeGame()
    .answer(costs([2, "inaccuracy"], [9, "fine"], [5, "mistake"]))
    .answer(costs([7, "mistake"], [3, "inaccuracy"]));
  assert.deepEqual(
    turningPoints(state).map(({ round, answer }) => [round, answer.cost]),
    [
      [1, 5],
      [2, 7],
      [2, 3],
    ],
  );
});

test("the first turning point is shown once all are known, and the arrows go from one to the next", () => {
  const page = wholeGame().answer(costs([0, "fine"], [5, "mistake"]));
  const place = (...events) =>
    [page.dispatch(...events).state].map(({ shown, step }) => `${shown}/${step}`)[0];
  assert.equal(place(), "1/0");
  page.answer(costs([7, "mistake"]));
  assert.equal(place(), "1/1");
  assert.equal(place({ type: "stepped", by: 1 }, { type: "stepped", by: 1 }), "2/0");
  assert.equal(place({ type: "stepped", by: -1 }), "1/1");
});

test("a turning point that is found late does not take away the move that the person stepped to", () => {
  const page = review(1).answer({ answer: { steps: [{}, {}, {}] } });
  page.dispatch({ type: "stepped", by: 1 }).answer(costs([7, "mistake"]));
  assert.equal(page.state.step, 1);
});

test("sums wait for all of their rounds", () => {
  const page = wholeGame().answer(judged());
  assert.equal(sumsOf(page.state, [1, 2], 1), null);
  assert.deepEqual(sumsOf(page.answer(judged()).state, [1, 2], 1), [6, 4, 2]);
});

test("one's own seat is called You, in the rounds that one played", () => {
  const seats = (you) => [
    { colour: "red", bot: null, you: false },
    { colour: "blue", bot: you ? null : "greedy", you },
  ];
  const game = { ...GAME, seats: [seats(true), seats(false), seats(true)] };
  const replays = { 1: { names: ["Ada", "Rocket"] }, 2: { names: GAME.names } };
  const called = (round) => playersOf({ game, replays }, round).map((player) => player.called);
  assert.deepEqual([0, 1, 2].map(called), [
    ["Ada", "You"],
    ["Ada", "Rocket"],
    ["Ada", "You"],
  ]);
});
