// For tests/sheets/test_winners.py: each line of input has a view and commands, and gets the view after each.
import { readFileSync } from "node:fs";
import { after } from "#client/pad/state/expected.js";

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const { view, commands } = JSON.parse(line);
  const views = [view];
  for (const command of commands) views.push(after(views.at(-1), command));
  process.stdout.write(`${JSON.stringify(views.slice(1))}\n`);
}
