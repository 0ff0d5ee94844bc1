// The ready ways to mend a problem.

import type { Edit, Problem } from "../core/book";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { edits } from "../documents/store";
import { applyAsGroup } from "./edit-groups";

export interface Fix {
  title: string;
  apply(): Promise<void>;
}

interface Offered {
  title: string;
  edits: Edit[];
}

/** Nothing if the text changed before the answer came, whose places would then be wrong. */
export async function askFresh<T>(route: string, body: object): Promise<T | undefined> {
  const asked = edits.peek();
  const answer = await ask<T>(route, body);
  if (edits.peek() === asked) return answer;
  notify(say("editor.text-moved"));
  return undefined;
}

/** None for a problem that has gone, or moved. */
export async function fixesFor({ place, code }: Pick<Problem, "place" | "code">): Promise<Fix[]> {
  const question = { path: place.path, line: place.line, column: place.start, code };
  return (await ask<Offered[]>("fixes", question)).map(({ title }) => ({
    title,
    // It may be chosen long after it was offered.
    async apply() {
      const fix = (await askFresh<Offered[]>("fixes", question))?.find((f) => f.title === title);
      if (fix) await applyAsGroup(fix.edits);
      else notify(say("editor.text-moved"));
    },
  }));
}
