// Only what the oldest browser lacks; Biome does the rest. That browser is `browserslist` in package.json.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const ES2022 = es.configs["flat/restrict-to-es2022"];
// A method's name is enough to know it by, except for those that iterators share with arrays.
const METHODS = Object.keys(ES2022.rules).filter((rule) => /no-(array|set|string)-prototype-/.test(rule));

export default [
  compat.configs["flat/recommended"],
  ES2022,
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      ...Object.fromEntries(METHODS.map((rule) => [rule, ["error", { aggressive: true }]])),
      // These two came to Safari long after their editions.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Too new, and unknown to the plugins.
      "no-restricted-properties": [
        "error",
        ...["checkVisibility", "inert", "requestSubmit", "showPopover"].map((property) => ({ property })),
        { object: "AbortSignal", property: "timeout" },
        { object: "Intl", property: "DurationFormat" },
      ],
    },
  },
  { files: ["**/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
