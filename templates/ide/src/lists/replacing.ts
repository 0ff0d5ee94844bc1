// Replacing in many files at once, which no one file's undo could take back.

import { ChangeSet, type Text } from "@codemirror/state";
import { computed, signal } from "@preact/signals";
import type { Edit } from "../core/book";
import { applyEdits, type Doc, edits, open } from "../documents/store";

interface Replaced {
  doc: Doc;
  after: Text;
  undo: ChangeSet;
}

const last = signal<Replaced[]>([]);

/** Until one of those files is changed again. */
export const undoable = computed(() => {
  void edits.value;
  return last.value.length > 0 && last.value.every(({ doc, after }) => doc.text === after);
});

export async function replaceAll(all: Edit[]): Promise<void> {
  const docs = await Promise.all([...new Set(all.map(({ place }) => place.path))].map(open));
  const followed = docs.map((doc) => {
    const each = { doc, after: doc.text, undo: ChangeSet.empty(doc.text.length) };
    const stop = doc.subscribe((changes) => {
      each.undo = changes.invert(each.after).compose(each.undo);
      each.after = doc.text;
    });
    return { each, stop };
  });
  try {
    await applyEdits(all);
  } finally {
    for (const { stop } of followed) stop();
    last.value = followed.map(({ each }) => each);
  }
}

export function takeBack(): void {
  if (undoable.peek()) for (const { doc, undo } of last.peek()) doc.change(undo);
  last.value = [];
}
