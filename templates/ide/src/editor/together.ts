// Edits to several files that are undone and redone as one.

import { redo, undo } from "@codemirror/commands";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Edit } from "../core/book";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { applyEdits, open } from "../documents/store";
import { type Sitting, shown, sittingOf } from "./stage";

const MOST_REMEMBERED = 50;

interface Share {
  sitting: Sitting;
  before: Text;
  after: Text;
}

const groups: Share[][] = [];

export async function applyTogether(edits: readonly Edit[]): Promise<void> {
  const paths = new Set(edits.map(({ place }) => place.path));
  const sittings = (await Promise.all([...paths].map((path) => open(path)))).map(sittingOf);
  const befores = sittings.map((sitting) => ({ sitting, before: sitting.doc.text }));
  await applyEdits(edits);
  if (paths.size < 2) return;
  groups.unshift(befores.map((each) => ({ ...each, after: each.sitting.doc.text })));
  groups.splice(MOST_REMEMBERED);
}

function follow(was: Text, is: Text, isUndo: boolean): void {
  const [from, to] = isUndo ? (["after", "before"] as const) : (["before", "after"] as const);
  const here = shown.peek();
  const group = groups.find((shares) =>
    shares.some((each) => each.sitting === here && each[from].eq(was) && each[to].eq(is)),
  );
  const left = [];
  for (const share of group?.filter(({ sitting }) => sitting !== here) ?? []) {
    if (share.sitting.doc.text.eq(share[from])) (isUndo ? undo : redo)(share.sitting);
    else left.push(share.sitting.doc.path);
  }
  if (left.length) notify(say("editor.undone-in-part", { files: left.join(", ") }));
}

export const undoingTogether = EditorView.updateListener.of(({ transactions }) => {
  for (const each of transactions) {
    const isUndo = each.isUserEvent("undo");
    if (isUndo || each.isUserEvent("redo")) follow(each.startState.doc, each.newDoc, isUndo);
  }
});
