import { byId } from "../lib/dom.js";
import { commonRunners } from "../lib/effects.js";

/** @returns {import("./types.js").Runners} */
export const createRunners = () => ({
  ...commonRunners(),
  "set-query": ({ query }) => history.replaceState(null, "", query),
  "focus-table"() {
    byId("on-table").scrollIntoView();
    byId("step").focus({ preventScroll: true });
  },
});
