// What a line is, by its first mark, as the compiler sorts them.

import { countColumn, type Line, type Text } from "@codemirror/state";

export type Grammar = "story" | "rules" | "walk" | "plain";
export type LineKind =
  | "blank"
  | "comment"
  | "heading"
  | "page"
  | "break"
  | "choice"
  | "outcome"
  | "jump"
  | "command"
  | "prose";

export const ARROW = "(?:[-‐‑–—−]{1,3}>|→)";
export const TAB_SIZE = 4;

const JOIN = /(?<=(?<!\\)(?:\\\\)*)\\\s*?(?:\n|$)/g;
const HERO = /^!\s*(hero|герой)(\s|$)/i;
const SPEND = /^\s*!\s*(spend|распределить)\s/i;
const BEFORE_A_LIST = /^\s*[*?]\s(?:\\.|[^\\:])*:/;
const GRAMMARS: Record<string, Grammar> = { turn: "story", rules: "rules", walk: "walk" };
const MARKS: [LineKind, RegExp][] = [
  ["blank", /^$/],
  ["comment", /^\/\//],
  ["heading", /^==\s*(?=[\p{L}\p{N}_])/u],
  ["page", /^=\s+/],
  ["break", /^\*\s+\*\s+\*\s*$/],
  ["choice", /^\*\s+/],
  ["outcome", /^\?\s+/],
  ["jump", new RegExp(`^(?=${ARROW})`)],
  ["command", /^!\s*(?=[\p{L}\p{N}_]|$)/u],
];

export function grammarOf(path: string): Grammar {
  return GRAMMARS[path.slice(path.lastIndexOf(".") + 1).toLowerCase()] ?? "plain";
}

export function marginOf(text: string): string {
  return text.slice(0, text.length - text.trimStart().length);
}

export function depthOf(text: string): number {
  return countColumn(marginOf(text), TAB_SIZE);
}

/** `content` is where the line goes on after its indent and its mark. */
export function sortLine(text: string): { kind: LineKind; content: number } {
  const bare = text.trimStart();
  const margin = text.length - bare.length;
  for (const [kind, mark] of MARKS) {
    const found = mark.exec(bare);
    if (found) return { kind, content: margin + found[0].length };
  }
  return { kind: "prose", content: margin };
}

export function isHeading(text: string): boolean {
  return text.includes("=") && ["heading", "page"].includes(sortLine(text).kind);
}

/** The line that this one carries on after a backslash, or else itself. */
export function firstOfJoined(doc: Text, line: Line): Line {
  let first = line;
  while (first.number > 1 && !isHeading(first.text)) {
    const above = doc.line(first.number - 1);
    const backslashes = /\\+$/.exec(above.text.trimEnd().slice(-9))?.[0].length ?? 0;
    if (backslashes % 2 === 0 || sortLine(above.text).kind === "comment") break;
    first = above;
  }
  return first;
}

/** Lines that a backslash joins count as one, and keep their offsets. */
export function joinedAt(doc: Text, line: Line): { first: Line; to: number; text: string } {
  const first = firstOfJoined(doc, line);
  let last = line;
  while (last.number < doc.lines && firstOfJoined(doc, doc.line(last.number + 1)).from < last.to) {
    last = doc.line(last.number + 1);
  }
  const text = doc.sliceString(first.from, last.to).replace(JOIN, (all) => " ".repeat(all.length));
  return { first, to: last.to, text };
}

/** The lines that it is indented under, the nearest first. */
function ownersOf(doc: Text, line: Line): string[] {
  const owners = [];
  let least = depthOf(line.text);
  for (let number = line.number - 1; number > 0 && least > 0; number--) {
    const { text } = doc.line(number);
    if (depthOf(text) >= least || /^\s*(?:\/\/|$)/.test(text)) continue;
    owners.push(text);
    least = depthOf(text);
  }
  return owners;
}

/** In the making of a hero: where the line begins to list what he has, or what he may buy. */
export function listStart(doc: Text, line: Line): number | undefined {
  const owners = ownersOf(doc, line);
  if (!HERO.test(owners.at(-1) ?? "")) return undefined;
  return SPEND.test(owners[0] ?? "") ? 0 : BEFORE_A_LIST.exec(line.text)?.[0].length;
}
