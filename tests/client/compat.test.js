import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { missingInApis } from "./compat/apis.js";
import { GUARDED } from "./compat/guarded.js";
import { missingInSheet } from "./compat/sheets.js";
import { missingInSyntax } from "./compat/syntax.js";

const ROOT = fileURLToPath(new URL("../../src/mexican_train/client/", import.meta.url));
const FILES = readdirSync(ROOT, { recursive: true }).map((path) => path.replaceAll("\\", "/"));

const source = (file) => readFileSync(join(ROOT, file), "utf8");
const names = (found) => [...new Set(found.map(({ feature }) => feature))].join(" ");

/** Each use is listed as guarded, and each of these files' listings is still of use. */
function assertAllGuarded(suffix, missingIn) {
  const files = FILES.filter((file) => file.endsWith(suffix));
  const uses = missingIn(files).flatMap((found, index) =>
    found.map((use) => ({ ...use, file: files[index] })),
  );
  const guards = GUARDED.filter(([file]) => file.endsWith(suffix));
  const covers = ([file, feature, reason], use) =>
    [use.file, `*${suffix}`].includes(file) && feature === use.feature && reason;
  const faults = [
    ...uses
      .filter((use) => !guards.some((guard) => covers(guard, use)))
      .map(({ file, line, feature }) => `${file}:${line} needs ${feature}`),
    ...guards
      .filter((guard) => !uses.some((use) => covers(guard, use)))
      .map(([file, feature]) => `${file} no longer uses ${feature}`),
  ];
  assert.ok(files.length > 0);
  assert.ok(
    faults.length === 0,
    [...new Set(faults), "Guarded uses are listed in compat/guarded.js."].join("\n"),
  );
}

test("the style sheets need nothing newer than iOS 15.4", () => {
  assertAllGuarded(".css", (files) => files.map((file) => missingInSheet(source(file))));
});

test("the scripts need nothing newer than iOS 15.4", () => {
  assertAllGuarded(".js", (files) =>
    missingInApis(files.map((file) => join(ROOT, file))).map((found, index) => [
      ...found,
      ...missingInSyntax(source(files[index])),
    ]),
  );
});

test("the notice for older browsers is shown by ES5", () => {
  assert.equal(names(missingInSyntax(source("js/old-browser.js"), 5)), "");
  assert.equal(names(missingInSyntax("const a = 1;", 5)), "syntax");
});

test("newer CSS is found", () => {
  for (const [sample, features] of [
    ["a { container-type: size }", "css.properties.container-type"],
    ["a { no-such-thing: 1 }", "css.properties.no-such-thing"],
    ["a { user-select: none }", "css.properties.user-select"],
    ["a { overflow: clip }", "css.properties.overflow.clip"],
    ["a { grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"],
    ["a { content: 'x' / '' }", "css.properties.content.alt_text"],
    ["a { --u: min(2cqw, 1px) }", "css.types.length.container_query_length_units"],
    ["a { height: 2lh }", "css.types.length.lh"],
    ["a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
    ["a { color: rgb(from red r g b) }", "css.types.color.rgb.relative_syntax"],
    ["a { transition: top 1s linear(0, 1) }", "css.types.easing-function.linear-function"],
    ["a:not(:modal) {}", "css.selectors.modal"],
    ["a { & b { top: 0 } }", "css.selectors.nesting"],
    ["a { b { top: 0 } }", "syntax"],
    ["@container (min-width: 1px) {}", "css.at-rules.container"],
    ["@property --a { syntax: '*' }", "css.at-rules.property"],
    ["@media (width > 1px) {}", "css.at-rules.media.range_syntax"],
    ["@media (scripting: none) {}", "css.at-rules.media.scripting"],
    [
      "a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none; top: clamp(1px, 1em, 2px) }",
      "",
    ],
  ])
    assert.equal(names(missingInSheet(sample)), features, sample);
});

test("newer syntax is found", () => {
  for (const [sample, features] of [
    ["class A { static {} }", "javascript.classes.static.initialization_blocks"],
    ["/(?<!a)b/", "javascript.regular_expressions.lookbehind_assertion"],
    ["/a/v", "syntax"],
    ["import a from './a.json' with { type: 'json' }", "syntax"],
    ["a.matches('dialog:modal')", "css.selectors.modal"],
    ["a.style.width = `2cqw`", "css.types.length.container_query_length_units"],
    ["a ??= b?.c; class A { #b = /(?<c>d)/ }", ""],
  ])
    assert.equal(names(missingInSyntax(sample)), features, sample);
});

test("newer built-ins and Web APIs are found", (t) => {
  const samples = [
    ["[1].toSorted()", "javascript.builtins.Array.toSorted"],
    ["JSON.parse('[]').toReversed()", "javascript.builtins.Array.toReversed"],
    ["Object.groupBy([], String)", "javascript.builtins.Object.groupBy"],
    ["new Set().union(new Set())", "javascript.builtins.Set.union"],
    ["new Map().keys().map(String)", "javascript.builtins.Iterator.map"],
    ["new Intl.DurationFormat()", "javascript.builtins.Intl.DurationFormat"],
    ["document.querySelector('a')?.checkVisibility()", "api.Element.checkVisibility"],
    ["document.createElement('form').requestSubmit()", "api.HTMLFormElement.requestSubmit"],
    ["document.body.inert = true", "api.HTMLElement.inert"],
    ["document.body.style.containerType = 'size'", "css.properties.container-type"],
    ["const { wakeLock } = navigator", "api.Navigator.wakeLock"],
    ["AbortSignal.timeout(1)", "api.AbortSignal.timeout_static"],
    ["new OffscreenCanvas(1, 1)", "api.OffscreenCanvas"],
    ["requestIdleCallback(() => {})", "api.Window.requestIdleCallback"],
    ["window.requestIdleCallback(() => {})", "api.Window.requestIdleCallback"],
    ["document.body.addEventListener('scrollend', () => {})", "api.Element.scrollend_event"],
    ["document.body.animate([], { composite: 'add' })", "api.Element.animate.options_composite_parameter"],
    ["const Notification = { inert: [1].at(-1) }; structuredClone(Notification.inert)", ""],
  ];
  const folder = mkdtempSync(join(tmpdir(), "compat-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const paths = samples.map((_, index) => join(folder, `${index}.js`));
  for (const [index, [sample]] of samples.entries()) writeFileSync(paths[index], sample);
  assert.deepEqual(
    missingInApis(paths).map((found, index) => [samples[index][0], names(found)]),
    samples,
  );
});
