// Follows the paragraph that a play begins in, and the names on its sheet, through a change of name.

import type { Bundle, Paragraph, Variable } from "../../../player/runtime/format";
import type { Recording } from "./recording";

type Named = Paragraph | Variable;

export class RenameTracker {
  /** For each id in use, the last list that had it. A name is gone for a while as it is retyped. */
  private readonly paragraphs = new Map<string, Paragraph[]>();
  private readonly variables = new Map<string, Variable[]>();

  constructor(private readonly standInMark: string) {}

  follow(recording: Recording, bundle: Bundle): void {
    const written = bundle.paragraphs.filter(({ id }) => !id.includes(this.standInMark));
    const variable = (id: string) => present(id, this.variables, bundle.variables);
    if (recording.start !== undefined) {
      recording.start = present(recording.start, this.paragraphs, written);
    }
    recording.given = new Map([...recording.given].map(([id, value]) => [variable(id), value]));
    for (const { action } of recording.moves)
      if (action.kind === "set") action.key = variable(action.key);
  }
}

/** One that is gone has become the newcomer that stands in its place, if there is one. */
function present<T extends Named>(id: string, seen: Map<string, T[]>, now: T[]): string {
  const before = seen.get(id)?.map(idOf) ?? [];
  const found = now.some((each) => each.id === id) ? id : replacementOf(id, before, now.map(idOf));
  if (found !== undefined) seen.set(found, now);
  return found ?? id;
}

/** Its place is counted from the nearest one above it that is still there. */
function replacementOf(id: string, before: string[], now: string[]): string | undefined {
  const old = before.indexOf(id);
  const above = before.slice(0, old).findLastIndex((each) => now.includes(each));
  const found = now[now.indexOf(before[above] ?? "") + old - above];
  return old < 0 || found === undefined || before.includes(found) ? undefined : found;
}

const idOf = ({ id }: Named) => id;
