// Questions about the book as it stands in this tab. Each brings only the lines that have changed.

import type { Text } from "@codemirror/state";
import { call } from "../core/server";
import { differsFromDisk, docs, edits } from "./store";

interface Version {
  name: string;
  texts: Map<string, Text>;
}

const NOTHING: Version = { name: "", texts: new Map() };
/** The last that the server is known to have. */
let known = NOTHING;

export async function ask<T>(route: string, body: object = {}, abort?: AbortSignal): Promise<T> {
  const [base, stamp] = [known, edits.peek()];
  // A story stays after it is saved, or the next keystroke would send all of it again.
  const own = docs
    .peek()
    .filter((doc) => differsFromDisk(doc) || (base.texts.has(doc.path) && isStory(doc.path)));
  const now = { name: crypto.randomUUID(), texts: new Map(own.map((d) => [d.path, d.text])) };

  async function askFrom({ name, texts }: Version): Promise<T> {
    const splices = [...now.texts].map(([path, text]) => [path, splice(texts.get(path), text)]);
    const drafts = { base: name, version: now.name, splices: Object.fromEntries(splices) };
    const answer = await call<T>(route, { ...body, ...drafts, stamp }, abort);
    if (name && isRefusal(answer)) return askFrom(NOTHING);
    known = now;
    return answer;
  }

  return askFrom(base);
}

/** The server answers so, whatever the question, if it no longer has the version named as base. */
const isRefusal = (answer: unknown) =>
  typeof answer === "object" && answer !== null && "isKnown" in answer && !answer.isKnown;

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
