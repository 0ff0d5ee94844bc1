// A text's runs as one block of the page, with its links and the words of its mechanics.

import type { Run, StyledRun } from "../runtime/format";
import { make, set } from "./dom";

/** What closes a mechanic's clause. Its note comes after this, so that no line begins with it. */
const PUNCTUATION = /^[.,;:!?…)\]»”’"']+/;

function styled({ text = "", em, strong }: StyledRun): Node | string {
  const inner = em ? make("em", text) : text;
  return strong ? make("strong", inner) : inner;
}

/** Neighbouring runs of one choice or mechanic. */
function stretches(text: Run[]): StyledRun[][] {
  const found: StyledRun[][] = [];
  let before: StyledRun | undefined;
  for (const each of text) {
    const run = typeof each === "string" ? { text: each } : each;
    if (!before || before.choice !== run.choice || before.mark !== run.mark) found.push([]);
    found[found.length - 1]?.push(run);
    before = run;
  }
  return found;
}

function words(runs: StyledRun[]): (Node | string)[] {
  const { choice, mark } = runs[0] ?? {};
  if (choice === undefined && mark === undefined) return runs.map(styled);
  const element = make(choice === undefined ? "span" : "a.link", ...runs.map(styled));
  if (choice !== undefined) set(element, { "data-key": choice });
  if (mark !== undefined) set(element, { "data-mark": String(mark) }).classList.add("mechanic");
  return [element];
}

/** Each mechanic is followed by an empty `.result`, for what it does. */
export function line(selector: string, text: Run[]): HTMLElement {
  const block = make(selector);
  const parts = stretches(text);
  for (const [at, runs] of parts.entries()) {
    block.append(...words(runs));
    const mark = runs[0]?.mark;
    if (mark === undefined || parts.slice(at + 1).some(([run]) => run?.mark === mark)) continue;
    const after = parts[at + 1] ?? [];
    const [next] = after;
    const isPlain = next?.mark === undefined && next?.choice === undefined;
    const closing = isPlain && PUNCTUATION.exec(next?.text ?? "")?.[0];
    if (next && closing) {
      block.append(styled({ ...next, text: closing }));
      after[0] = { ...next, text: next.text?.slice(closing.length) };
    }
    block.append(set(make("span.result"), { "data-mark": String(mark) }));
  }
  return block;
}
