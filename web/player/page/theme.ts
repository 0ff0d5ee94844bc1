// Light or dark: the system's, until the reader switches.

import { part } from "./dom";

const KEY = "turnto:theme";

export function setUpTheme(storage: Storage | null): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  let chosen = storage?.getItem(KEY) ?? null;
  const isDark = () => (chosen ?? systemTheme()) === "dark";
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    part("theme").setAttribute("aria-pressed", String(isDark()));
  };
  part("theme").addEventListener("click", () => {
    const next = isDark() ? "light" : "dark";
    // Switching back to the system's theme follows the system again.
    chosen = next === systemTheme() ? null : next;
    apply();
    try {
      if (chosen) storage?.setItem(KEY, chosen);
      else storage?.removeItem(KEY);
    } catch {
      // A full storage only makes the choice last no longer than the page.
    }
  });
  system.addEventListener("change", apply);
  apply();
}
