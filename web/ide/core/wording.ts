// The window's phrases. `say("map.fit")` is `fit` in templates/wording/LANGUAGE/ide-map.toml.

import { pageData } from "./page-data";
import { preference } from "./preferences";

export type Language = "en" | "ru";

const FORMS: Record<Language, string[]> = { en: ["one", "other"], ru: ["one", "few", "many"] };

export const language = preference<Language>(
  "language",
  navigator.language.startsWith("ru") ? "ru" : "en",
);

const asked = new URLSearchParams(location.search).get("language");
if (asked === "en" || asked === "ru") language.value = asked;
language.subscribe((now) => {
  document.documentElement.lang = now;
});

/** A phrase with forms between bars takes the one for `values.count`. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  const now = language.value;
  let phrase = pageData.phrases[now]?.[key];
  if (phrase === undefined) {
    console.error(`No phrase ${key} in ${now}`);
    return key;
  }
  if (typeof values.count === "number" && phrase.includes("|")) {
    const form = FORMS[now].indexOf(new Intl.PluralRules(now).select(values.count));
    phrase = phrase.split("|").at(form) ?? phrase;
  }
  return phrase.replace(/\{(\w+)\}/g, (whole, name: string) =>
    name === "count" ? (values.count?.toLocaleString(now) ?? whole) : String(values[name] ?? whole),
  );
}
