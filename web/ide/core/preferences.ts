// Small settings that outlive the tab. The window works without them if the browser refuses.

import { type Signal, signal } from "@preact/signals";

export function readPreference<T>(key: string, fallback: T): T {
  try {
    const kept = JSON.parse(localStorage.getItem(`turnto.${key}`) ?? "null");
    return kept !== null && typeof kept === typeof fallback ? kept : fallback;
  } catch {
    return fallback;
  }
}

export function writePreference(key: string, value: unknown): void {
  try {
    localStorage.setItem(`turnto.${key}`, JSON.stringify(value));
  } catch {}
}

/** A signal that is remembered whenever it changes. */
export function preference<T>(key: string, fallback: T): Signal<T> {
  const setting = signal(readPreference(key, fallback));
  let last = setting.peek();
  setting.subscribe((value) => {
    if (value !== last) writePreference(key, value);
    last = value;
  });
  return setting;
}
