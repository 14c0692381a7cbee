// A rule that the boxed game lacks is explained in the prompt, the first time that it takes effect on this device.
import { isMyTurn, isSlow } from "../notation.js";
import { isLoaded, knocksByItself } from "../questions.js";
import { ruleStory } from "../words/prompt.js";
import { EXPLAINED_KEY } from "./initial.js";

/** @import { Loaded, Rule, State, Step } from "../types.js" */

/** @param {Loaded} state @returns {Rule[]} */
function rulesInEffect(state) {
  const { round, rules, you } = state.view;
  if (!round) return [];
  const knocks = rules.knock_penalty > 0 && !isSlow(state.view) && !knocksByItself(state);
  const isNear = round.hand_sizes[you ?? 0] <= 2 || round.moves.at(-1)?.endsWith("knock");
  const hasMoved = round.moves.some((move) => move.startsWith(`${you} `));
  // In later rounds a higher double may have been the hub already.
  const isFirstHub = rules.hub === "highest-held" && state.view.round_number === 1 && !hasMoved;
  return /** @type {Rule[]} */ ([knocks && isNear && "knock", isFirstHub && "hub"].filter(Boolean));
}

/** The line stays until the person has had a turn to read it in. @param {State} state @param {boolean} hasMoved @returns {Step} */
export function explainRule(state, hasMoved) {
  if (!isLoaded(state)) return [state];
  const { view, explained } = state;
  if (view.phase !== "playing" || view.you === null || view.purpose === "lesson" || state.catchUp)
    return [{ ...state, explaining: null }];
  if (state.explaining && !(hasMoved && (view.covered || !isMyTurn(view)))) return [state];
  const rule = !view.covered && rulesInEffect(state).find((name) => !explained.includes(name));
  if (!rule) return [{ ...state, explaining: null }];
  return [
    { ...state, explaining: rule, explained: [...explained, rule] },
    { type: "remember", key: EXPLAINED_KEY, value: [...explained, rule] },
    { type: "announce", text: ruleStory(rule) },
  ];
}
