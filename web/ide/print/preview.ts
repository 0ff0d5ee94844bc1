// Keeps the preview at the cursor, and up with the typing.

import { effect, signal } from "@preact/signals";
import { overview } from "../core/book";
import { type Cursor, cursor } from "../core/navigation";
import { ServerError } from "../core/server";
import { ask } from "../documents/ask";
import { edits } from "../documents/store";
import type { Preview } from "./typesetting";

export const preview = signal<Preview | null>(null);
/** Why there is none. */
export const failure = signal("");

/** The last place in a story, so that the preview stays while book.toml or a style is edited. */
let wanted: Cursor | null = null;
let shownPath = "";
let isAsking = false;
let isWantedAgain = false;

/** One question at a time, so that a slow book does not build up a queue of them. */
async function refresh(): Promise<void> {
  isWantedAgain = isAsking;
  if (isAsking || !wanted) return;
  isAsking = true;
  const { path, line } = wanted;
  try {
    const found = await ask<Preview | null>("print-preview", {
      path,
      line,
    });
    shownPath = path;
    failure.value = "";
    if (JSON.stringify(found) !== JSON.stringify(preview.peek())) preview.value = found;
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    if (error.status) failure.value = error.message;
  } finally {
    isAsking = false;
    if (isWantedAgain) void refresh();
  }
}

function isShown({ path, line }: Cursor): boolean {
  const [first, last] = preview.peek()?.lines ?? [0, -1];
  return !isAsking && path === shownPath && first <= line && line <= last;
}

/** Until the function that it gives is called. */
export function follow(): () => void {
  const stops = [
    effect(() => {
      const at = cursor.value;
      if (!at?.path.toLowerCase().endsWith(".turn")) return;
      wanted = at;
      // In the midst of typing, the next overview is near, and the book is read once for both.
      if (!isShown(at) && overview.peek().edits === edits.peek()) void refresh();
    }),
    effect(() => {
      const [path] = overview.value.stories;
      if (path) wanted ??= { path, line: 0, column: 0 };
      void refresh();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
