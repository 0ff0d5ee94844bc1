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
import { type Sitting, shown, sittingOf } from "./stage";

const MOST_REMEMBERED = 50;

/** A file's part in a group, as it was last made or taken back. */
interface Share {
  isMade: boolean;
  /** It left this text, from which `reverse` leads back. */
  text: Text;
  reverse: ChangeSet;
  since: ChangeDesc;
}

/** It goes into each file's history, and so comes back with an undo or a redo there. */
const turned = StateEffect.define<{ group: Group; isMade: boolean }>();

const turnsIn = ({ effects }: Transaction) =>
  effects.flatMap((each) => (each.is(turned) ? [each.value] : []));

const shares = StateField.define<ReadonlyMap<Group, Share>>({
  create: () => new Map(),
  update(known, transaction) {
    const { changes, startState, newDoc } = transaction;
    const turns = turnsIn(transaction);
    if (changes.empty && !turns.length) return known;
    const now = new Map<Group, Share>();
    for (const [group, share] of [...known].slice(-MOST_REMEMBERED)) {
      now.set(group, { ...share, since: share.since.composeDesc(changes) });
    }
    for (const { group, isMade } of turns) {
      const [reverse, since] = [changes.invert(startState.doc), ChangeSet.empty(newDoc.length)];
      now.set(group, { isMade, text: newDoc, reverse, since });
    }
    return now;
  },
});

export class Group {
  readonly isMade = signal(true);

  constructor(private readonly sittings: readonly Sitting[]) {}

  /** In every file, whatever has been typed since. */
  turn(isMade: boolean): void {
    this.isMade.value = isMade;
    const open = this.sittings.filter(({ doc }) => docs.peek().includes(doc));
    const left = open.filter((each) => !this.turnIn(each, isMade)).map(({ doc }) => doc.path);
    if (left.length) notify(say("editor.undone-in-part", { files: left.join(", ") }));
  }

  /** False if some places were rewritten since, which are left as they are. */
  private turnIn(sitting: Sitting, isMade: boolean): boolean {
    const { state } = sitting;
    const share = state.field(shares).get(this);
    if (share?.isMade === isMade) return true;
    const steps: Transaction[] = [];
    for (const command of [undo, redo]) command({ state, dispatch: (each) => steps.push(each) });
    const step = steps.find((each) => turnsIn(each).some(({ group }) => group === this));
    if (step) sitting.dispatch(step);
    if (step || !share) return Boolean(step);

    let isWhole = true;
    const changes: { from: number; to: number; insert: Text }[] = [];
    share.reverse.iterChanges((start, end, _from, _to, insert) => {
      const from = share.since.mapPos(start, 1, MapMode.TrackDel) ?? -1;
      const to = from + end - start;
      if (from >= 0 && state.sliceDoc(from, to) === share.text.sliceString(start, end)) {
        changes.push({ from, to, insert });
      } else isWhole = false;
    }, true);
    const effects = turned.of({ group: this, isMade });
    sitting.dispatch(state.update({ changes, effects, annotations: isolateHistory.of("full") }));
    return isWhole;
  }
}

/** Undo takes them back from any of their files, and from the one in view. */
export async function applyTogether(edits: readonly Edit[]): Promise<Group> {
  const paths = new Set(edits.map(({ place }) => place.path));
  const sittings = (await Promise.all([...paths].map((path) => open(path)))).map(sittingOf);
  const here = shown.peek();
  const group = new Group(here && !sittings.includes(here) ? [...sittings, here] : sittings);
  const effects = turned.of({ group, isMade: true });
  await applyEdits(edits, effects);
  if (edits.length && here && !sittings.includes(here)) {
    here.dispatch(here.state.update({ effects, annotations: isolateHistory.of("full") }));
  }
  return group;
}

export const undoingTogether = [
  shares,
  invertedEffects.of((transaction) =>
    turnsIn(transaction).map(({ group, isMade }) => turned.of({ group, isMade: !isMade })),
  ),
  EditorView.updateListener.of(({ transactions }) => {
    for (const { group, isMade } of transactions.flatMap(turnsIn)) {
      if (group.isMade.peek() !== isMade) group.turn(isMade);
    }
  }),
];
