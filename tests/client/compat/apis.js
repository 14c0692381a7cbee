// The built-ins and Web APIs that scripts use and the oldest supported browser lacks.
// TypeScript says what each thing is, so that `node.checkVisibility` is looked up as Element's.
import { SyntaxKind } from "typescript/ast";
import { API, ModuleDetectionKind, ScriptTarget } from "typescript/sync";
import { isKnown, isMissing, partsOf } from "./data.js";

const OPTIONS = {
  allowJs: true,
  checkJs: true,
  strict: true,
  target: ScriptTarget.ESNext,
  moduleDetection: ModuleDetectionKind.Force,
  types: [],
};
const BUILT_IN = "javascript.builtins";

const isTheBrowsers = (symbol) => symbol.declarations.every(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const globalFeature = (name) => [`api.${name}`, `api.Window.${name}`, `${BUILT_IN}.${name}`].find(isKnown);

/** The names of a type and of all that it extends, nearest first. */
function namesOf(checker, type) {
  if (type.isUnionType() || type.isIntersectionType())
    return type.getTypes().flatMap((each) => namesOf(checker, each));
  if (checker.isTupleType(type)) return ["Array"];
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol || !isTheBrowsers(symbol)) return [];
  const declared = checker.getDeclaredTypeOfSymbol(symbol);
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [
    symbol.name.replace(/^Readonly|Constructor$/, ""),
    ...bases.flatMap((each) => namesOf(checker, each)),
  ];
}

function memberFeature(checker, owner, name) {
  const type = checker.getTypeAtLocation(owner);
  const names = namesOf(checker, type);
  const features = names.flatMap((each) => [
    `api.${each}.${name}`,
    `${BUILT_IN}.${each}.${name}`,
    `${BUILT_IN}.Intl.${each}.${name}`,
    each.startsWith("CSSStyle") ? `css.properties.${kebab(name)}` : "",
    each.endsWith("Iterator") ? `${BUILT_IN}.Iterator.${name}` : "",
    each === "globalThis" ? (globalFeature(name) ?? "") : "",
  ]);
  features.push(`api.${owner.text}.${name}_static`);
  // What has no type, such as parsed JSON, is most likely an array or a string.
  if (checker.typeToString(type) === "any")
    features.push(`${BUILT_IN}.Array.${name}`, `${BUILT_IN}.String.${name}`);
  return features.find(isKnown);
}

/** What a call needs beyond its function: the event that it listens for, and its options. */
function callFeatures(checker, { expression, arguments: given = [] }) {
  const [first] = given;
  if (
    (expression.name ?? expression).text === "addEventListener" &&
    first?.kind === SyntaxKind.StringLiteral
  ) {
    const event = `${first.text}_event`;
    const owner = expression.expression;
    return [
      owner
        ? memberFeature(checker, owner, event)
        : [`api.Window.${event}`, `api.Element.${event}`].find(isKnown),
    ];
  }
  const keys = given.flatMap((each) => [...(each.properties ?? [])]).map((each) => each.name?.text);
  const [called] = keys.length ? featuresOf(checker, expression) : [];
  if (!called) return [];
  const constructs = `${called}.${called.split(".").at(-1)}`;
  return [called, `${called}.options_parameter`, constructs, `${constructs}.options_parameter`].flatMap(
    (parent) =>
      partsOf(parent)
        .filter((part) => keys.some((key) => [`options_${key}_parameter`, `${key}_option`].includes(part)))
        .map((part) => `${parent}.${part}`),
  );
}

function featuresOf(checker, node) {
  switch (node.kind) {
    case SyntaxKind.PropertyAccessExpression:
      return [memberFeature(checker, node.expression, node.name.text)];
    case SyntaxKind.ObjectBindingPattern:
      return [...node.elements].map((each) =>
        memberFeature(checker, node, (each.propertyName ?? each.name).text ?? ""),
      );
    case SyntaxKind.CallExpression:
    case SyntaxKind.NewExpression:
      return callFeatures(checker, node);
    case SyntaxKind.Identifier: {
      const feature =
        node.parent.name !== node && node.parent.propertyName !== node && globalFeature(node.text);
      const symbol = feature && checker.getSymbolAtLocation(node);
      return feature && (!symbol || isTheBrowsers(symbol)) ? [feature] : [];
    }
    default:
      return [];
  }
}

/** @param {string[]} paths @returns {{feature: string, line: number}[][]} for each of the files */
export function missingInApis(paths) {
  const api = new API();
  try {
    const program = api.createProgram(paths, OPTIONS);
    const { checker } = program.getProject();
    return paths.map((path) => {
      const [file, found] = [program.getSourceFile(path), []];
      (function visit(node) {
        for (const feature of featuresOf(checker, node).filter((each) => each && isMissing(each)))
          found.push({ feature, line: file.text.slice(0, node.end).split("\n").length });
        node.forEachChild(visit);
      })(file);
      return found;
    });
  } finally {
    api.close();
  }
}
