// What a script's text uses that the oldest supported browser lacks: syntax, and CSS in its strings.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { isMissing, unitFeature } from "./data.js";

/** An unknown selector makes `querySelector` throw. */
const inText = (text) => [
  ...[...text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`),
  ...[...text.matchAll(/(?:\d|^(?=cq))([a-z]+)\b/g)].map(([, unit]) => unitFeature(unit)),
];

/** The parts of ES2022 and earlier that came late to Safari. The parser refuses whatever is newer. */
const FEATURES = {
  StaticBlock: () => ["javascript.classes.static.initialization_blocks"],
  TemplateElement: ({ value }) => inText(value.raw),
  Literal({ value, regex }) {
    if (typeof value === "string") return inText(value);
    return /\(\?<[=!]/.test(regex?.pattern) ? ["javascript.regular_expressions.lookbehind_assertion"] : [];
  },
};

/** @returns {{feature: string, line: number}[]} */
export function missingInSyntax(source, ecmaVersion = 2022) {
  const found = [];
  try {
    const sourceType = ecmaVersion > 5 ? "module" : "script";
    full(parse(source, { ecmaVersion, sourceType, locations: true }), (node) => {
      for (const feature of FEATURES[node.type]?.(node).filter(isMissing) ?? [])
        found.push({ feature, line: node.loc.start.line });
    });
  } catch (error) {
    if (!error.loc) throw error;
    found.push({ feature: "syntax", line: error.loc.line });
  }
  return found;
}
