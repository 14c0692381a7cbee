import { all } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";

/** @returns {import("./types.js").Runners} */
export const createRunners = () => ({
  ...commonRunners(),
  focus: ({ on }) => all(on === "next" ? "[data-by='1']" : "[data-hand] [tabindex='0']")[0]?.focus(),
  "set-query"({ query }) {
    try {
      history.replaceState(null, "", query);
    } catch {
      // Safari allows this only so often. The next step tries again.
    }
  },
});
