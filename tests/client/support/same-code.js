// Reads [name, before, after] for each script or style sheet, as JSON, and prints the names of those that differ.
import { readFileSync } from "node:fs";
import { parse } from "acorn";
import { tokenize, tokenTypes } from "css-tree";

/** The syntax tree, with each node's line. */
const script = (source) =>
  JSON.stringify(
    parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true }),
    (key, value) =>
      key === "start" || key === "end" ? value.line : typeof value === "bigint" ? String(value) : value,
  );

/** The tokens, and where there is space between them. */
function sheet(source) {
  const tokens = [" "];
  tokenize(`${source} `, (type, start, end) => {
    if (type === tokenTypes.Comment) return;
    if (type !== tokenTypes.WhiteSpace) tokens.push(source.slice(start, end));
    else if (tokens.at(-1) !== " ") tokens.push(" ");
  });
  return JSON.stringify(tokens);
}

function isSame([name, before, after]) {
  const read = name.endsWith(".css") ? sheet : script;
  try {
    return read(before) === read(after);
  } catch {
    return false;
  }
}

for (const file of JSON.parse(readFileSync(0, "utf8"))) if (!isSame(file)) console.log(file[0]);
