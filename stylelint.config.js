// Only what the oldest browser lacks; Biome does the rest. That browser is `browserslist` in package.json.
const HARMLESS = [
  "css-overscroll-behavior", // Without it the page only bounces at its ends.
  "css-paged-media", // Without it the paper has the browser's own margins.
  "css-scrollbar", // A touch screen shows no scroll bar anyway.
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: HARMLESS }],
    // Too new, and unknown to the plugin.
    "declaration-property-value-disallowed-list": { "/^overflow/": ["clip"] },
    "function-disallowed-list": ["color-mix", "light-dark", "linear"],
    "property-disallowed-list": ["/^container/"],
    "selector-pseudo-class-disallowed-list": ["modal", "popover-open", "user-invalid"],
    "unit-disallowed-list": ["lh", "rlh"],
  },
};
