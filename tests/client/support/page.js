function deepFreeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const each of Object.values(value)) deepFreeze(each);
  return Object.freeze(value);
}

/** A page with no browser. Everything is frozen, so a reducer that changes what it is given throws. */
export function headless(reduce, state) {
  const timers = new Map();
  const latest = new Map();
  const page = {
    state,
    now: 0,
    /** The effects of the last `dispatch`, `wait` or `answer`. */
    effects: [],
    effectsOf: (type) => page.effects.filter((effect) => effect.type === type),
    dispatch(...events) {
      page.effects = [];
      for (const event of events) take(event);
      return page;
    },
    /** Let time pass, and fire the timers that fall due. */
    wait(ms) {
      const until = page.now + ms;
      page.effects = [];
      for (;;) {
        const [name, timer] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
        if (!timer || timer.at > until) break;
        timers.delete(name);
        page.now = timer.at;
        take(timer.event);
      }
      page.now = until;
      return page;
    },
    /** End a request, by default the latest, with `{answer}` or `{refusal}`. As in a browser, an outdated one is dropped. */
    answer: (outcome, request = page.request) =>
      latest.get(request.reply.type) === request
        ? page.dispatch({ ...request.reply, ...outcome })
        : page.dispatch(),
  };

  function take(event) {
    const [after, ...effects] = reduce(deepFreeze(page.state), deepFreeze({ ...event, now: page.now }));
    page.state = after;
    for (const effect of effects.filter(Boolean)) {
      page.effects.push(effect);
      if (effect.type === "timer") timers.set(effect.name, { at: page.now + effect.ms, event: effect.event });
      if (effect.type === "cancel-timer") timers.delete(effect.name);
      if (effect.type === "cancel-request") latest.delete(effect.reply);
      if (effect.type === "request") {
        page.request = effect;
        latest.set(effect.reply.type, effect);
      }
    }
  }
  return page;
}
