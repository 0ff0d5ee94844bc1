/** How two texts differ: first by lines, which is quick in a long book, and then by words. */

import { ChangeSet } from "@codemirror/state";
import { diffArrays } from "diff";

/** The old text from `from` to `to` has become `insert`. */
export interface Hunk {
  from: number;
  to: number;
  insert: string;
}

/** Past this, what has not been compared counts as changed, which is coarse but never wrong. */
const MILLISECONDS_TO_COMPARE = 1000;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}\p{M}]+|./gsu) ?? [];

/** One hunk, from the first difference to the last. */
export function splice(before: string, after: string): Hunk {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  let tail = 0;
  while (
    tail < most - head &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  ) {
    tail++;
  }
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

function hunksOf(before: string[], after: string[], start: number, timeout: number): Hunk[] {
  const parts = (timeout > 0 && diffArrays(before, after, { timeout })) || [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const hunks: Hunk[] = [];
  let at = start;
  let open: Hunk | undefined;
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { from: at, to: at, insert: "" };
      hunks.push(open);
    }
    if (!added) at += text.length;
    if (open) open.to = at;
    if (open && added) open.insert += text;
  }
  return hunks;
}

/** Each hunk is of whole lines. */
export function lineHunks(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const { from, to } = splice(before, after);
  const start = from && before.lastIndexOf("\n", from - 1) + 1;
  const tail = before.length - (before.indexOf("\n", to) + 1 || before.length);
  const middle = (text: string) => linesOf(text.slice(start, text.length - tail));
  return hunksOf(middle(before), middle(after), start, MILLISECONDS_TO_COMPARE);
}

export function wordHunks(before: string, after: string): Hunk[] {
  const deadline = performance.now() + 2 * MILLISECONDS_TO_COMPARE;
  return lineHunks(before, after).flatMap(({ from, to, insert }) =>
    hunksOf(wordsOf(before.slice(from, to)), wordsOf(insert), from, deadline - performance.now()),
  );
}

/** As small as may be, so that the cursor and the undo history keep their places. */
export function changesBetween(before: string, after: string): ChangeSet {
  return ChangeSet.of(wordHunks(before, after), before.length);
}

/** The stretch of `text` from `from` to `to`, as the hunks within it leave it. */
export function patched(text: string, hunks: Hunk[], from: number, to: number): string {
  let result = "";
  let at = from;
  for (const hunk of hunks) {
    result += text.slice(at, hunk.from) + hunk.insert;
    at = hunk.to;
  }
  return result + text.slice(at, to);
}
