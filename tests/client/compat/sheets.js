// What a style sheet uses that the oldest supported browser lacks.
import { parse, walk } from "css-tree";
import { isKnown, isMissing, isSupported, unitFeature } from "./data.js";

const FUNCTION_GROUPS = [
  "",
  "color.",
  "gradient.",
  "image.",
  "basic-shape.",
  "filter-function.",
  "transform-function.",
];
const WEBKIT = "-webkit-";

const unprefixed = (name) => name.replace(WEBKIT, "");
const hasWord = (node, word) => node.children.some((each) => each.name === word || each.value === word);
const propertyOf = ({ declaration }) => `css.properties.${unprefixed(declaration?.property ?? "")}`;

/** For each kind of node, the features that it may be. Those that the data does not know are ignored. */
const FEATURES = {
  Atrule: ({ name }) => [`css.at-rules.${name}`],
  Feature: ({ name }) => [`css.at-rules.media.${name.replace(/^(min|max)-/, "")}`],
  FeatureRange: () => ["css.at-rules.media.range_syntax"],
  Condition: (node) => [node.kind === "media" && hasWord(node, "or") && "css.at-rules.media.or_syntax"],
  NestingSelector: () => ["css.selectors.nesting"],
  Rule: (_, { rule }) => [rule && "css.selectors.nesting"],
  PseudoClassSelector: ({ name }) => [`css.selectors.${name}`],
  PseudoElementSelector: ({ name }) => [`css.selectors.${name}`],
  Dimension: ({ unit }) => [unitFeature(unit)],
  Identifier: ({ name }, context) => [
    `${propertyOf(context)}.${name}`,
    `css.types.global_keywords.${name}`,
    `css.types.color.system-color.${name.toLowerCase()}`,
  ],
  Function: (node, context) => [
    ...FUNCTION_GROUPS.map((group) => `css.types.${group}${node.name}`),
    `css.types.easing-function.${node.name}-function`,
    `${propertyOf(context)}.${node.name}_function`,
    hasWord(node, "from") && `css.types.color.${node.name}.relative_syntax`,
    hasWord(node, "in") && `css.types.gradient.${node.name}.interpolation_color_space`,
  ],
  Value: (node, context) => [
    hasWord(node, "/") && `${propertyOf(context)}.alt_text`,
    node.children.size > 1 && `${propertyOf(context)}.includes_color-and-style`,
  ],
};

/** A property that needs a prefix is fine beside its prefixed twin. */
function lacksProperty({ property }, { block, atrule, rule }) {
  const feature = `css.properties.${unprefixed(property)}`;
  const isDescriptor = !rule && atrule?.name !== "supports";
  if (property.startsWith("-") || isDescriptor) return false;
  const hasTwin = block?.children.some((each) => each.property === WEBKIT + property);
  return !isKnown(feature) || !(isSupported(feature) || (hasTwin && isSupported(feature, WEBKIT)));
}

/** @returns {{feature: string, line: number}[]} */
export function missingInSheet(source) {
  const found = [];
  const onParseError = ({ line }) => found.push({ feature: "syntax", line });
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const missing = (FEATURES[node.type]?.(node, this) ?? []).filter((each) => each && isMissing(each));
    const lacked = node.type === "Declaration" && lacksProperty(node, this);
    for (const feature of lacked ? [`css.properties.${node.property}`] : missing)
      found.push({ feature, line: node.loc?.start.line });
    // The values of a missing property say nothing more.
    if (lacked) return this.skip;
  });
  return found;
}
