// The one view, and a state for each file that keeps in step with that file's `Doc`.

import { isolateHistory } from "@codemirror/commands";
import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  type Text,
  Transaction,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Place } from "../core/book";
import { type Cursor, cursor } from "../core/navigation";
import { type Doc, docs, OUTSIDE } from "../documents/store";

const fromDoc = Annotation.define<true>();
const buffers = new WeakMap<Doc, EditorBuffer>();
let extensions: Extension = [];

/** A file as the editor has it: its undo history, selection, folds and scroll. */
export class EditorBuffer {
  private resting: EditorState;
  private scroll: StateEffect<unknown> | undefined;

  constructor(readonly doc: Doc) {
    this.resting = EditorState.create({ doc: doc.text, extensions });
    doc.subscribe((changes, origin) => {
      if (origin === this) return;
      const undoing =
        origin === OUTSIDE ? Transaction.addToHistory.of(false) : isolateHistory.of("full");
      const annotations = [fromDoc.of(true), undoing];
      const effects = origin instanceof StateEffect ? origin : [];
      this.dispatch(this.state.update({ changes, annotations, effects }));
    });
  }

  get state(): EditorState {
    return shown.peek() === this ? view.state : this.resting;
  }

  dispatch = (transaction: Transaction): void => {
    if (shown.peek() === this) {
      view.dispatch(transaction);
    } else {
      this.resting = transaction.state;
      this.scroll = this.scroll?.map(transaction.changes);
      this.tellDoc(transaction);
    }
  };

  tellDoc(transaction: Transaction): void {
    if (transaction.docChanged && !transaction.annotation(fromDoc)) {
      this.doc.change(transaction.changes, this);
    }
  }

  leave(): void {
    this.resting = view.state;
    this.scroll = view.scrollSnapshot();
  }

  enter(): void {
    view.setState(this.resting);
    view.dispatch({ effects: this.scroll ?? EditorView.scrollIntoView(0) });
  }
}

export const shown = signal<EditorBuffer | null>(null);
export const view = new EditorView({
  dispatchTransactions(transactions) {
    view.update(transactions);
    for (const each of transactions) shown.peek()?.tellDoc(each);
    publish();
  },
});
// The list of problems grows as they are typed, and must not cover the line being written.
let lastHeight = 0;
new ResizeObserver(() => {
  const { top, height } = view.scrollDOM.getBoundingClientRect();
  const { head } = view.state.selection.main;
  const at = view.hasFocus && height < lastHeight ? view.coordsAtPos(head) : null;
  if (at && at.bottom > top + height && at.top < top + lastHeight) {
    view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: 20 }) });
  }
  lastHeight = height;
}).observe(view.scrollDOM);

/** The view's state, for what is drawn around it. */
export const shownState = signal(view.state);

/** Whatever reads it also hears when the file is renamed. */
export function shownPath(): string | undefined {
  void docs.value;
  return shown.value?.doc.path;
}

function publish(): void {
  shownState.value = view.state;
  const [last, now] = [cursor.peek(), shown.peek() && cursorAt(view.state.selection.main.head)];
  if (JSON.stringify(last) !== JSON.stringify(now)) cursor.value = now;
}

export function setExtensions(all: Extension): void {
  extensions = all;
}

export function bufferOf(doc: Doc): EditorBuffer {
  const buffer = buffers.get(doc) ?? new EditorBuffer(doc);
  buffers.set(doc, buffer);
  return buffer;
}

export function show(doc: Doc | null): void {
  const next = doc && bufferOf(doc);
  if (next !== shown.peek()) {
    shown.peek()?.leave();
    next?.enter();
    shown.value = next;
  }
  publish();
}

export function cursorAt(position: number): Cursor {
  const line = view.state.doc.lineAt(position);
  const path = shown.peek()?.doc.path ?? "";
  return { path, line: line.number - 1, column: position - line.from };
}

/** A place may be stale, so it is kept within the text. */
export function rangeOf(text: Text, { line, start, end }: Place): { from: number; to: number } {
  const { from, to } = text.line(Math.min(line + 1, text.lines));
  return { from: Math.min(from + start, to), to: Math.min(from + end, to) };
}
