// Replacing words, from the Search pane or the editor's own panel.

import { signal } from "@preact/signals";
import type { Edit, Place } from "../core/book";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { edits } from "../documents/store";
import { applyAsGroup, type EditGroup } from "./edit-groups";
import { view } from "./view";

export interface Replacement {
  words: string;
  with: string;
  matchCase?: boolean;
  wholeWords?: boolean;
  /** One match alone. */
  only?: Place;
  /** The matches of one file alone. */
  path?: string;
}

export const lastReplacement = signal<EditGroup | null>(null);

export async function replace(asked: Replacement): Promise<void> {
  const before = edits.peek();
  const all = await ask<Edit[]>("replace", asked);
  // The places would be those of a text that is gone.
  if (edits.peek() !== before) return notify(say("lists.changed-meanwhile"));
  if (!all.length) return notify(say("lists.none-in-prose"));
  const group = await applyAsGroup(all);
  if (asked.only) return;
  lastReplacement.value = group;
  notify(say("lists.replaced", { count: all.length }));
  // Undo is a key of the editor's. A selection there would be lost to a second press of Enter.
  view.dispatch({ selection: { anchor: view.state.selection.main.head } });
  view.focus();
}
