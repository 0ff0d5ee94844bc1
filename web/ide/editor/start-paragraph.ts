// Where the book starts: the author can choose it, and is told whenever it goes to another file.

import { effect } from "@preact/signals";
import { type Edit, type Overview, overview, type Paragraph } from "../core/book";
import { type Cursor, cursor } from "../core/navigation";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { applyAsGroup } from "./edit-groups";
import { askFresh } from "./fixes";

const startsOf = ({ paragraphs }: Overview) => paragraphs.filter(({ isStart }) => isStart);

async function startAt(place: Cursor): Promise<string | undefined> {
  const answer = await askFresh<{ name: string; edits: Edit[] }>("start-here", place);
  if (answer) await applyAsGroup(answer.edits);
  return answer?.name;
}

export async function startHere(): Promise<void> {
  const here = cursor.peek();
  const name = here && (await startAt(here));
  if (name) notify(say("documents.start-moved", { name }));
}

/** An earlier version of a file may be from before it had to say that the book starts in it. */
export async function keepingStart(path: string, change: () => void): Promise<void> {
  const isHere = ({ place }: Paragraph) => place.path === path;
  const start = startsOf(overview.peek()).find(isHere);
  change();
  if (!start) return;
  const now = await ask<Overview>("overview");
  const place = now.paragraphs.find(({ key }) => key === start.key)?.place;
  if (place && !startsOf(now).some(isHere)) await startAt({ ...place, column: 0 });
}

export function watchStart(): () => void {
  let before: Paragraph[] = [];
  return effect(() => {
    const now = startsOf(overview.value);
    for (const { key, name, place } of now.length === before.length ? now : []) {
      const isKnown = before.some((old) => old.key === key || old.place.path === place.path);
      if (!isKnown) notify(say("documents.start-moved", { name }));
    }
    if (now.length || overview.value.isEmpty) before = now;
  });
}
