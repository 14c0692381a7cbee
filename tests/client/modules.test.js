import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../src/mexican_train/client/js/", import.meta.url);
const PATHS = readdirSync(ROOT, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
// The scripts outside any folder are not modules, and run when they are loaded.
const MODULES = PATHS.filter((path) => path.endsWith(".js") && path.includes("/"));
const PURE =
  /^(lib\/(host|store|tiles|names|i18n|sha256)|board\/layout\/\w+|table\/((state|offers|words)\/)?(?!main)[\w-]+|.*\/(state(\/\w+)?|words|told|findings|length|keys|names|blank))\.js$/;

const source = (path) => readFileSync(new URL(path, ROOT), "utf8");
const code = (path) => source(path).replace(/\/\*[\s\S]*?\*\/|\/\/ .*/g, "");
const importsOf = (path) =>
  [...code(path).matchAll(/from "(.+)";/g)].map(([, to]) =>
    new URL(to, new URL(path, ROOT)).href.slice(ROOT.href.length),
  );

test("importing any module but an entry touches nothing of a browser, and translates nothing", async () => {
  const touched = [];
  // A translation looks for the document, so this also catches one that is made too early.
  for (const name of [
    "document",
    "window",
    "localStorage",
    "location",
    "navigator",
    "matchMedia",
    "addEventListener",
  ])
    Object.defineProperty(globalThis, name, { configurable: true, get: () => void touched.push(name) });
  for (const path of MODULES.filter((each) => !each.endsWith("/main.js"))) {
    await import(new URL(path, ROOT));
    assert.deepEqual(touched, [], path);
  }
});

test("no module keeps a variable or a collection of its own", () => {
  const mutable = /^(export )?((let|var) |const \w+ = (new |\[\];|\{\};))/m;
  assert.deepEqual(
    MODULES.filter((path) => mutable.test(code(path))),
    [],
  );
});

test("the pure modules import only each other", () => {
  const pure = MODULES.filter((path) => PURE.test(path));
  assert.ok(pure.includes("table/state/reduce.js"));
  for (const path of pure)
    assert.deepEqual(
      importsOf(path).filter((to) => !pure.includes(to)),
      [],
      path,
    );
});

test("drawing imports no effects", () => {
  const effectful = /effects|^lib\/(storage|connection|dialogs)/;
  for (const path of MODULES.filter((each) => /\/draw\b|^(parts|board)\//.test(each)))
    assert.deepEqual(
      importsOf(path).filter((to) => effectful.test(to)),
      [],
      path,
    );
});
