// Opening what other panes ask for, and the way back from each such jump.

import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, signal, untracked } from "@preact/signals";
import type { Place } from "../core/book";
import { type Cursor, cursor, openPath, reveal, revealed } from "../core/navigation";
import { readPreference, writePreference } from "../core/preferences";
import { bookId } from "../core/server";
import { files, open } from "../documents/store";
import { enter } from "./go-to-paragraph";
import { grammarOf, isHeading, sortLine } from "./lines";
import { rangeOf, show, view } from "./view";

const MOST_JUMPS = 100;
const LINES_IN_VIEW = 12;
const LAST_CURSOR = `cursor.${bookId}`;

export const jumpsBack = signal<readonly Place[]>([]);
export const jumpsForward = signal<readonly Place[]>([]);
/** Why the file cannot be shown. */
export const failure = signal("");

let returnedTo: Place | undefined;
let lastRevealed = revealed.peek();

function placeOf({ path, line, column }: Cursor): Place {
  return { path, line, start: column, end: column };
}

export function stepThroughJumps(from: typeof jumpsBack, to: typeof jumpsBack): boolean {
  const [place, here] = [from.peek().at(-1), cursor.peek()];
  if (place) {
    from.value = from.peek().slice(0, -1);
    if (here) to.value = [...to.peek(), placeOf(here)];
    returnedTo = place;
    reveal(place);
  }
  return true;
}

function noteJump(from: Cursor | null, to: Place): void {
  if (to === returnedTo || !from || (from.path === to.path && from.line === to.line)) return;
  jumpsBack.value = [...jumpsBack.peek().slice(-MOST_JUMPS), placeOf(from)];
  jumpsForward.value = [];
}

/** A point in a heading stands for its paragraph, unless the author's cursor was just there. */
function select(place: Place, isExact: boolean): void {
  const { from, to } = rangeOf(view.state.doc, place);
  const [line, yMargin] = [view.state.doc.lineAt(from), view.scrollDOM.clientHeight / 4];
  if (!isExact && from === to && grammarOf(place.path) === "story" && isHeading(line.text)) {
    enter(view, line, yMargin);
  } else {
    const effects = EditorView.scrollIntoView(from, { y: "start", yMargin });
    view.dispatch({ selection: { anchor: from, head: to }, effects });
  }
}

/** Where a newcomer can type or insert at once: after the first line of prose, if that is near. */
function endOfOpening(text: Text): number {
  for (let number = 1; number <= Math.min(text.lines, LINES_IN_VIEW); number++) {
    const line = text.line(number);
    if (sortLine(line.text).kind === "prose") return line.to;
  }
  return 0;
}

async function showFile(path: string): Promise<void> {
  const doc = await (path ? open(path) : null)?.catch((error: Error) => error);
  if (path !== openPath.peek()) return;
  const [from, request] = [cursor.peek(), revealed.peek()];
  failure.value = doc instanceof Error ? doc.message : "";
  show(doc instanceof Error ? null : (doc ?? null));
  if (!doc || doc instanceof Error) return;
  if (request && request !== lastRevealed && request.place.path === path) {
    lastRevealed = request;
    noteJump(from, request.place);
    select(request.place, request.place === returnedTo);
    if (request.focus) view.focus();
  } else if (!from) {
    const last = readPreference<Cursor>(LAST_CURSOR, { path: "", line: 0, column: 0 });
    if (last.path === path) select(placeOf(last), true);
    else view.dispatch({ selection: { anchor: endOfOpening(view.state.doc) } });
    if (document.activeElement === document.body) view.focus();
  }
}

/** As `reveal` does, for whoever must then act on the editor's selection. */
export async function goTo(place: Place): Promise<void> {
  reveal(place);
  await showFile(place.path);
}

export function followNavigation(): () => void {
  const keepPlace = () => cursor.peek() && writePreference(LAST_CURSOR, cursor.peek());
  addEventListener("pagehide", keepPlace);
  const stop = effect(() => {
    const [path] = [openPath.value, revealed.value, files.value];
    untracked(() => showFile(path));
  });
  return () => {
    removeEventListener("pagehide", keepPlace);
    stop();
  };
}
