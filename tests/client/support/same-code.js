// Reads [name, before, after] for each script or style sheet, as JSON, and prints the names of those that differ.
import { readFileSync } from "node:fs";
import { parse } from "acorn";
import { generate, parse as parseSheet } from "css-tree";

/** The syntax tree, without its places in the text. */
const script = (source) =>
  JSON.stringify(parse(source, { ecmaVersion: "latest", sourceType: "module" }), (key, value) =>
    key === "start" || key === "end" ? undefined : typeof value === "bigint" ? String(value) : value,
  );

/** The sheet as a parser writes it back. */
const sheet = (source) => generate(parseSheet(source, { parseCustomProperty: true }));

function isSame([name, before, after]) {
  const read = name.endsWith(".css") ? sheet : script;
  try {
    return read(before) === read(after);
  } catch {
    return false;
  }
}

for (const file of JSON.parse(readFileSync(0, "utf8"))) if (!isSame(file)) console.log(file[0]);
