// lib/host.js, as the site has it.
import { remember } from "../lib/storage.js";
import { askHost } from "./port.js";

export const ON_DEVICE = true;

/** As in in_browser/addresses.py. @param {string} route */
export function address(route, language = document.documentElement.lang) {
  const [, kind, id, path, query, fragment] =
    route.match(/^(?:\/(t|p|puzzle)\/([^?#]+)|([^?#]*))([^#]*)(.*)$/) ?? [];
  const name = kind ?? (path.slice(1).replaceAll("/", "-") || "index");
  return `${name}${language === "en" ? "" : `.${language}`}.html${kind ? `?id=${id}` : query}${fragment}`;
}

/** @param {string} route @param {RequestInit} [options] */
export async function request(route, { method = "GET", body } = {}) {
  const fields = body instanceof URLSearchParams ? [...body] : [];
  if (route === "/language") {
    remember("language", fields[0][1]);
    return new Response();
  }
  const photo = body instanceof ImageData ? body : undefined;
  const { page, json, refusal } = await askHost(method, route, fields, photo);
  return new Response(page ?? JSON.stringify(refusal ?? json), { status: refusal ? 400 : 200 });
}
