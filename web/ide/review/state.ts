// The question in view, and what answering it does to the book.

import { batch, effect, signal } from "@preact/signals";
import type { Edit, Place } from "../core/book";
import { reveal } from "../core/navigation";
import { notify, notifyError } from "../core/notices";
import { mapPlace } from "../core/place-mapping";
import { readPreference, writePreference } from "../core/preferences";
import { bookId } from "../core/server";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { edits } from "../documents/store";
import { dialog } from "../editor/dialogs";
import { applyAsGroup, type EditGroup } from "../editor/edit-groups";
import { askFresh } from "../editor/fixes";
import { openForm } from "../editor/insert/InsertDialog";
import { goTo } from "../editor/jumps";
import { rangeOf, view } from "../editor/view";

const LAST_PLACE = `review.${bookId}`;

export type Stretch = [text: string, role: "words" | "link" | "mechanic", isMarked: boolean];

export interface Option {
  key: string;
  title: string;
  effects: { source: string; does: string }[];
  declarations: string[];
  /** It is ready if it has none. */
  errors: string[];
  warnings: string[];
  edits: Edit[];
}

export interface Question {
  place: Place;
  /** The words to look at, which for a comment are not its own. */
  about: Place;
  /** Where its paragraph begins. */
  top: Place;
  paragraph: string;
  kind: string;
  doubt: string;
  lines: { kind: string; stretches: Stretch[] }[];
  likeness: string;
  /** How many are like it, itself included. */
  alike: number;
  options: Option[];
}

export interface Review {
  asks: boolean;
  hasRules: boolean;
  kinds: { kind: string; enforced: number; open: number }[];
  index: number;
  count: number;
  question: Question | null;
  /** The value of `edits` that it answers to. */
  edits: number;
}

export const review = signal<Review | null>(null);
/** The server is still reading the book's prose. */
export const isReading = signal(false);
/** The kind that is being gone through, or "" for all. */
export const kind = signal("");
/** Among the question's options. */
export const picked = signal(0);
/** The number of steps that are under way. */
export const pending = signal(0);
/** The answers given, newest last. */
export const given = signal<readonly { groups: EditGroup[]; place: Place }[]>([]);

let at: Place | undefined = readPreference<Place | null>(LAST_PLACE, null) ?? undefined;
let queue = Promise.resolve();

/** Steps are taken in turn, so that each begins where the last has ended. */
function inTurn(step: () => Promise<void>): void {
  pending.value = pending.peek() + 1;
  queue = queue
    .then(step)
    .catch(notifyError)
    .finally(() => pending.value--);
}

async function load(step = 0, reveals = true): Promise<void> {
  const [asked, was] = [edits.peek(), at];
  const from = was && mapPlace(was);
  const cursor = from && { path: from.path, line: from.line, column: from.start };
  at = undefined; // Its file may have gone, which must not fail twice.
  const now = await ask<Review | null>("review", { ...cursor, step, kind: kind.peek() });
  isReading.value = !now;
  if (!now) {
    at = was;
    return load(step, reveals);
  }
  const [old, question] = [review.peek()?.question, now.question];
  at = question?.place ?? from;
  writePreference(LAST_PLACE, at && { ...at, stamp: undefined });
  batch(() => {
    review.value = { ...now, edits: asked };
    if (reveals || old?.likeness !== question?.likeness) picked.value = 0;
  });
  if (question && reveals) reveal(question.about, false);
}

export const move = (step: number) => inTurn(() => load(step));

/** After a change that was not made here. The author's cursor stays, and their keys still work. */
export function refresh(): void {
  queue = queue.then(() => load(0, false)).catch(notifyError);
}

export function moveTo(place: Place): void {
  inTurn(() => {
    at = place;
    return load();
  });
}

export function nextKind(): void {
  const kinds = review.peek()?.kinds.flatMap((each) => (each.open ? [each.kind] : [])) ?? [];
  showKind(kinds[kinds.indexOf(kind.peek()) + 1] ?? "");
}

export function showKind(next: string): void {
  kind.value = next;
  move(0);
}

/** A key that is pressed before the question is in view must not answer it. */
export const isSettled = () => !pending.value && review.value?.edits === edits.value;

function remember(groups: EditGroup[], { place }: Question): void {
  given.value = [...given.peek(), { groups, place }];
}

export function answer(question: Question, all: Edit[], isMany = false): void {
  inTurn(async () => {
    remember([await applyAsGroup(all, isMany)], question);
    await load();
  });
}

export function undo(): void {
  inTurn(async () => {
    // The editor's own undo may have taken some back already.
    const made = given.peek().filter(({ groups }) => groups.some((each) => each.isMade.peek()));
    const last = made.pop();
    given.value = made;
    if (!last) return;
    for (const group of [...last.groups].reverse()) group.setApplied(false);
    at = last.place;
    await load();
  });
}

export function begin(): void {
  inTurn(async () => {
    await applyAsGroup((await askFresh<Edit[]>("review-begin", {})) ?? []);
    await load();
  });
}

function closed(): Promise<void> {
  return new Promise((go) => {
    const stop = effect(() => {
      if (dialog.value === null) queueMicrotask(() => go(stop()));
    });
  });
}

/** The answer is written, and the editor's form opened on it. Cancelling takes it back. */
export function change(question: Question, option: Option, source: string, after: () => void) {
  inTurn(async () => {
    const groups = source ? [await applyAsGroup(option.edits, false)] : [];
    await goTo(question.about);
    if (source) {
      const { doc } = view.state;
      const top = rangeOf(doc, mapPlace(question.top)).from;
      view.dispatch({ selection: { anchor: doc.toString().indexOf(source, top) + 1 } });
    }
    if (source && !source.startsWith("[[")) {
      remember(groups, question);
      notify(say("review.in-the-text"));
      return load(0, false);
    }
    const isLink = source && (source.includes("->") || !/[\s[)]!(?![=!])/.test(source));
    let written: EditGroup | undefined;
    openForm(isLink ? "guards" : "mechanic", undefined, (group) => {
      written = group;
    });
    await closed();
    if (written) remember([...groups, written], question);
    else groups[0]?.setApplied(false);
    after();
    await load();
  });
}
