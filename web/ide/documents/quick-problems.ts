// Asks for the problems with only the lines that have changed since it last asked.

import type { Text } from "@codemirror/state";
import type { Problem } from "../core/book";
import { call } from "../core/server";
import { differsFromDisk, docs, edits } from "./store";

interface Answer {
  /** False if the server no longer has the text that was sent last. */
  isKnown: boolean;
  problems: Problem[] | null;
}

const NOTHING = { version: "", texts: new Map<string, Text>() };
let sent = NOTHING;

/** Null if they have to wait for the overview. It must not be called again before it answers. */
export async function quickProblems(): Promise<Problem[] | null> {
  const base = sent;
  // A story stays after it is saved, or the next keystroke would send all of it again.
  const own = docs
    .peek()
    .filter((doc) => differsFromDisk(doc) || (base.texts.has(doc.path) && isStory(doc.path)));
  const now = { version: crypto.randomUUID(), texts: new Map(own.map((d) => [d.path, d.text])) };
  const splices = own.map(({ path, text }) => [path, splice(base.texts.get(path), text)]);
  sent = NOTHING;
  const answer = await call<Answer>("problems", {
    base: base.version,
    version: now.version,
    splices: Object.fromEntries(splices),
    stamp: edits.peek(),
  });
  if (!answer.isKnown) return quickProblems();
  sent = now;
  return answer.problems;
}

const isStory = (path: string) => path.toLowerCase().endsWith(".turn");

function splice(before: Text | undefined, after: Text): [number, number, string[]] {
  if (before === after) return [0, 0, []];
  const [old, now] = [before?.toJSON() ?? [], after.toJSON()];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [head, old.length - tail, now.slice(head, now.length - tail)];
}
