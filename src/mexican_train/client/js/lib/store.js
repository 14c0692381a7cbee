// The loop of every live page: reduce an event, draw the state, run the effects.

/** @import { Handlers, Runners, Step, Store, Tagged, Timed } from "./types.js" */

/**
 * @template S, E
 * @template {Tagged & {early?: true}} F an `early` effect runs before drawing, to see the page as it was
 * @param {object} page
 * @param {S} page.state
 * @param {(state: S, event: Timed<E>) => Step<S, F>} page.reduce
 * @param {(state: S, dispatch: (event: E) => void) => void} page.draw
 * @param {Runners<S, E, F>} page.runners
 * @returns {Store<S, E>}
 */
export function createStore({ state, reduce, draw, runners }) {
  /** @type {E[]} */
  const waiting = [];
  let busy = false;
  const store = { state, dispatch };
  const run = (/** @type {F} */ effect) => /** @type {any} */ (runners)[effect.type](effect, store);

  /** An event that is raised meanwhile waits its turn. @param {E} event */
  function dispatch(event) {
    waiting.push(event);
    if (busy) return;
    busy = true;
    try {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const [after, ...wanted] = reduce(store.state, { ...next, now: performance.now() });
        const effects = /** @type {F[]} */ (wanted.filter(Boolean));
        store.state = after;
        for (const effect of effects) if (effect.early) run(effect);
        draw(after, dispatch);
        for (const effect of effects) if (!effect.early) run(effect);
      }
    } finally {
      busy = false;
    }
  }
  return store;
}

/**
 * @template S, F
 * @template {Tagged} E
 * @param {Handlers<S, E, F>} handlers @param {S} state @param {Timed<E>} event @returns {Step<S, F>}
 */
export const handle = (handlers, state, event) => /** @type {any} */ (handlers)[event.type](state, event);

/**
 * Take further steps, each from the state that the last one left.
 * @template S, F
 * @param {Step<S, F>} step @param {Array<(state: S) => Step<S, F>>} more @returns {Step<S, F>}
 */
export const andThen = (step, ...more) =>
  more.reduce(([state, ...earlier], take) => {
    const [after, ...effects] = take(state);
    return [after, ...earlier, ...effects];
  }, step);
