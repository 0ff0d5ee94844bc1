// Follows the paragraph that a play begins in, and the names on its sheet, through a change of name.

import type { Bundle, Paragraph, Variable } from "../../../../player/src/runtime/format";
import type { Recording } from "./recording";

type Named = Paragraph | Variable;

export class Names {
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
    for (const { act } of recording.moves) if (act.kind === "set") act.key = variable(act.key);
  }
}

/** One that is gone has become the newcomer that stands in its place, if there is one. */
function present<T extends Named>(id: string, seen: Map<string, T[]>, now: T[]): string {
  const before = seen.get(id) ?? [];
  const [old, known] = [before.findIndex((each) => each.id === id), new Set(before.map(idOf))];
  const earlier = new Set(before.slice(0, old).map(idOf));
  const place = now.findLastIndex((each) => earlier.has(each.id)) + 1;
  const heir = old >= 0 && !known.has(now[place]?.id ?? id) ? now[place] : undefined;
  const found = now.find((each) => each.id === id) ?? heir;
  if (found) seen.set(found.id, now);
  return found?.id ?? id;
}

const idOf = ({ id }: Named) => id;
