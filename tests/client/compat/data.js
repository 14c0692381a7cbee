// What the oldest supported browser has, by MDN's data. A feature is a path in it, such as "api.Element.animate".
import { createRequire } from "node:module";

const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST_IOS = 15.4;

const entry = (feature) =>
  feature.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), DATA);

export const isKnown = (feature) => Boolean(entry(feature)?.__compat);

export const partsOf = (feature) => Object.keys(entry(feature) ?? {}).filter((key) => key !== "__compat");

/** No version has a second digit after the point, so they compare as numbers. `false` and "preview" are never reached. */
const reached = (version) => Number.parseFloat(String(version).replace("≤", "")) <= OLDEST_IOS;

/** A partial implementation counts: the data says that of `outline`, for one that ignores rounded corners. */
export const isSupported = (feature, prefix = "") =>
  [entry(feature)?.__compat?.support.safari_ios ?? []]
    .flat()
    .some(
      (each) =>
        reached(each.version_added) &&
        !reached(each.version_removed) &&
        (each.prefix ?? "") === prefix &&
        !each.flags &&
        !each.alternative_name,
    );

export const isMissing = (feature) => isKnown(feature) && !isSupported(feature);

/** The feature of a unit, such as `cqw`. */
export const unitFeature = (unit) =>
  /^cq/.test(unit) ? "css.types.length.container_query_length_units" : `css.types.length.${unit}`;
