// `npm run check` lints the client for its oldest browser. These samples show that it would notice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint();
const scriptFails = async (code, filePath = "sample.js") =>
  (await eslint.lintText(code, { filePath }))[0].errorCount > 0;
const sheetFails = async (code) => (await stylelint.lint({ code, codeFilename: "sample.css" })).errored;

test("newer syntax, built-ins and Web APIs are found", async () => {
  for (const code of [
    "class A { static {} }",
    "/(?<!a)b/",
    "/a/v",
    "import a from './a.json' with { type: 'json' }",
    "[1].toSorted()",
    "JSON.parse('[]').toReversed()",
    "Object.groupBy([], String)",
    "new Set().union(new Set())",
    "new Map().keys().map(String)",
    "new Intl.DurationFormat()",
    "document.querySelector('a')?.checkVisibility()",
    "document.createElement('form').requestSubmit()",
    "document.body.inert = true",
    "navigator.wakeLock.request()",
    "AbortSignal.timeout(1)",
    "new OffscreenCanvas(1, 1)",
    "requestIdleCallback(() => {})",
    "window.requestIdleCallback(() => {})",
  ])
    assert.ok(await scriptFails(code), code);
  assert.ok(!(await scriptFails("a ??= b?.c; class A { #b = /(?<c>d)/ }; structuredClone([1].at(-1))")));
});

test("the notice for older browsers is held to ES5", async () => {
  assert.ok(await scriptFails("const a = 1;", "old-browser.js"));
  assert.ok(!(await scriptFails("var a = 1;", "old-browser.js")));
});

test("newer CSS is found", async () => {
  for (const code of [
    "a { container-type: size }",
    "a { overflow: clip }",
    "a { grid-template-rows: subgrid }",
    "a { --u: min(2cqw, 1px) }",
    "a { height: 2lh }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { color: rgb(from red r g b) }",
    "a { transition: top 1s linear(0, 1) }",
    "a:not(:modal) {}",
    "a { & b { top: 0 } }",
    "a { b { top: 0 } }",
    "@container (min-width: 1px) {}",
    "@media (width > 1px) {}",
  ])
    assert.ok(await sheetFails(code), code);
  assert.ok(!(await sheetFails("a:has(b) { height: 1dvh; top: clamp(1px, 1em, 2px) }")));
});
