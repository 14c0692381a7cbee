import { commonRunners } from "../lib/effects.js";

/** @returns {import("./types.js").Runners} */
export const createRunners = () => ({
  ...commonRunners(),
  "set-query"({ query }) {
    try {
      history.replaceState(null, "", query);
    } catch {
      // Safari allows this only so often. The next step tries again.
    }
  },
});
