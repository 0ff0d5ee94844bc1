// Light or dark: the system's, until the author chooses.

import { computed, signal } from "@preact/signals";
import { preference } from "./preferences";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => {
  systemIsDark.value = system.matches;
});

const chosen = preference<"" | "light" | "dark">("ide-theme", "");

export const isDark = computed(() => (chosen.value ? chosen.value === "dark" : systemIsDark.value));

isDark.subscribe((dark) => {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
});

export function switchTheme(): void {
  chosen.value = isDark.peek() ? "light" : "dark";
}
