// Short messages in a corner of the window.

import { signal } from "@preact/signals";

const SHOWN_FOR_MS = 6000;

export interface Notice {
  text: string;
  isError: boolean;
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

function show(notice: Notice): void {
  const others = notices.peek().filter((each) => each.text !== notice.text);
  notices.value = [...others.slice(-2), notice];
  setTimeout(() => dismiss(notice), notice.isError ? 3 * SHOWN_FOR_MS : SHOWN_FOR_MS);
}

export function notify(text: string): void {
  show({ text, isError: false });
}

/** For `.catch(complain)`. A request that was called off is no failure. */
export function notifyError(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show({ text: error instanceof Error ? error.message : String(error), isError: true });
}
