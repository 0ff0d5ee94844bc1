// Edits to several files that are undone and redone as one.

import { invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import {
  type ChangeDesc,
  ChangeSet,
  MapMode,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Edit } from "../core/book";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { applyEdits, docs, open } from "../documents/store";
import { bufferOf, type EditorBuffer, shown } from "./view";

const MOST_REMEMBERED = 50;

/** A file's part in a group, as it was last made or taken back. */
interface FileChange {
  isMade: boolean;
  /** It left this text, from which `reverse` leads back. */
  text: Text;
  reverse: ChangeSet;
  since: ChangeDesc;
}

/** It goes into each file's history, and so comes back with an undo or a redo there. */
const toggled = StateEffect.define<{ group: EditGroup; isMade: boolean }>();

const togglesIn = ({ effects }: Transaction) =>
  effects.flatMap((each) => (each.is(toggled) ? [each.value] : []));

const fileChanges = StateField.define<ReadonlyMap<EditGroup, FileChange>>({
  create: () => new Map(),
  update(known, transaction) {
    const { changes, startState, newDoc } = transaction;
    const toggles = togglesIn(transaction);
    if (changes.empty && !toggles.length) return known;
    const now = new Map<EditGroup, FileChange>();
    for (const [group, change] of [...known].slice(-MOST_REMEMBERED)) {
      now.set(group, { ...change, since: change.since.composeDesc(changes) });
    }
    for (const { group, isMade } of toggles) {
      const [reverse, since] = [changes.invert(startState.doc), ChangeSet.empty(newDoc.length)];
      now.set(group, { isMade, text: newDoc, reverse, since });
    }
    return now;
  },
});

export class EditGroup {
  readonly isMade = signal(true);

  constructor(private readonly buffers: readonly EditorBuffer[]) {}

  /** In every file, whatever has been typed since. */
  setApplied(isMade: boolean): void {
    this.isMade.value = isMade;
    const open = this.buffers.filter(({ doc }) => docs.peek().includes(doc));
    const left = open.filter((each) => !this.setAppliedIn(each, isMade)).map(({ doc }) => doc.path);
    if (left.length) notify(say("editor.undone-in-part", { files: left.join(", ") }));
  }

  /** False if some places were rewritten since, which are left as they are. */
  private setAppliedIn(buffer: EditorBuffer, isMade: boolean): boolean {
    const { state } = buffer;
    const change = state.field(fileChanges).get(this);
    if (change?.isMade === isMade) return true;
    const steps: Transaction[] = [];
    for (const command of [undo, redo]) command({ state, dispatch: (each) => steps.push(each) });
    const step = steps.find((each) => togglesIn(each).some(({ group }) => group === this));
    if (step) buffer.dispatch(step);
    if (step || !change) return Boolean(step);

    let isWhole = true;
    const changes: { from: number; to: number; insert: Text }[] = [];
    change.reverse.iterChanges((start, end, _from, _to, insert) => {
      const from = change.since.mapPos(start, 1, MapMode.TrackDel) ?? -1;
      const to = from + end - start;
      if (from >= 0 && state.sliceDoc(from, to) === change.text.sliceString(start, end)) {
        changes.push({ from, to, insert });
      } else isWhole = false;
    }, true);
    const effects = toggled.of({ group: this, isMade });
    buffer.dispatch(state.update({ changes, effects, annotations: isolateHistory.of("full") }));
    return isWhole;
  }
}

/** Undo takes them back from any of their files, and from the one in view. */
export async function applyAsGroup(edits: readonly Edit[], keepsOld?: boolean): Promise<EditGroup> {
  const paths = new Set(edits.map(({ place }) => place.path));
  const buffers = (await Promise.all([...paths].map((path) => open(path)))).map(bufferOf);
  const here = shown.peek();
  const group = new EditGroup(here && !buffers.includes(here) ? [...buffers, here] : buffers);
  const effects = toggled.of({ group, isMade: true });
  await applyEdits(edits, effects, keepsOld);
  if (edits.length && here && !buffers.includes(here)) {
    here.dispatch(here.state.update({ effects, annotations: isolateHistory.of("full") }));
  }
  return group;
}

export const groupUndo = [
  fileChanges,
  invertedEffects.of((transaction) =>
    togglesIn(transaction).map(({ group, isMade }) => toggled.of({ group, isMade: !isMade })),
  ),
  EditorView.updateListener.of(({ transactions }) => {
    for (const { group, isMade } of transactions.flatMap(togglesIn)) {
      if (group.isMade.peek() !== isMade) group.setApplied(isMade);
    }
  }),
];
