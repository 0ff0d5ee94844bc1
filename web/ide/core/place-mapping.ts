// The server's places are those of the text that it was sent, and the author has typed on since.

import type { ChangeSet, Text } from "@codemirror/state";
import type { Place } from "./book";

const MOST_KEPT = 500;

interface Change {
  /** The value of `edits` before it. */
  stamp: number;
  path: string;
  before: Text;
  changes: ChangeSet;
}

const recent: Change[] = [];

export function noteChange(change: Change): void {
  if (recent.push(change) > MOST_KEPT) recent.shift();
}

/** Where it is now. */
export function mapPlace(place: Place): Place {
  const { path, stamp = Infinity } = place;
  const since = recent.filter((each) => each.path === path && each.stamp >= stamp);
  const [first, last] = [since[0], since.at(-1)];
  if (!first || !last || place.line >= first.before.lines) return place;
  const old = first.before.line(place.line + 1);
  const follow = (column: number, side: number) =>
    since.reduce(
      (at, { changes }) => changes.mapPos(at, side),
      Math.min(old.from + column, old.to),
    );
  const to = follow(place.end, -1);
  const from = Math.min(follow(place.start, 1), to);
  const line = last.changes.apply(last.before).lineAt(from);
  return {
    path,
    line: line.number - 1,
    start: from - line.from,
    end: Math.min(to, line.to) - line.from,
  };
}
