// The marks within a line of prose, as the compiler reads them. Offsets are in the line.

import { ARROW } from "./lines";

export interface Extent {
  from: number;
  to: number;
}

/** One star is italics, and two are bold. */
export type Stars = 1 | 2;

export interface Marks {
  /** What is between a pair of stars. */
  emphases: (Extent & { stars: Stars })[];
  /** Runs of stars that pair with nothing, wholly or in part. */
  strays: Extent[];
  /** What is between the brackets of a link, or of a command in a sentence. */
  links: Extent[];
  pictures: (Extent & { caption: Extent })[];
  values: Extent[];
  escapes: Extent[];
  /** All of the last four, with their brackets. */
  wholes: Extent[];
}

export const LETTER = /[\p{L}\p{M}\p{N}]/u;
export const QUOTED = String.raw`"(?:\\.|[^"\\])*"?|«[^»]*»?|[“„][^“”]*[”“]?`;

const WITH_LISTS = String.raw`(?=[^\[\]]*!)(?:[^\[\]\\]|\\.|\[[^\[\]]*\])*`;
const BANG = String.raw`(?<![^\s\[)])!(?![=!])`;
const COMMANDS = new RegExp(`${QUOTED}|(?<bang>${BANG})`, "g");
const ROUND = new RegExp(`[()]|${QUOTED}`, "g");
const INLINE = new RegExp(
  String.raw`\\[^\p{L}\p{N}\s]|\[\[(?<link>(?:[^\[\]\\]|\\.)*|${WITH_LISTS})\]\]` +
    String.raw`|!\[(?<caption>[^\[\]]*)\]\((?:[^()]|\([^()]*\))+\)|(?<value>\{[^{}]+\})|(?<stars>\*+)`,
  "gu",
);
const ARROWS = new RegExp(String.raw`\\.|\[\[.*?\]\]|(?<arrow>${ARROW})`, "g");
const WORDING = new RegExp(String.raw`(?<as>\s(?:as|как)\s*)?(?<quoted>${QUOTED})`, "giu");
const IN_A_RUN: Stars[][] = [[], [1], [2], [1, 2]];

export function marksIn(text: string, bounds: Extent): Marks {
  const marks: Marks = {
    emphases: [],
    strays: [],
    links: [],
    pictures: [],
    values: [],
    escapes: [],
    wholes: [],
  };
  const words = text.slice(bounds.from, bounds.to);
  const opened = new Map<Stars, Extent>();
  const runs: Extent[] = [];
  for (const { 0: all, index, groups: { link, caption, value, stars } = {} } of words.matchAll(
    INLINE,
  )) {
    const [from, to] = [bounds.from + index, bounds.from + index + all.length];
    if (!stars) marks.wholes.push({ from, to });
    if (link !== undefined) marks.links.push({ from: from + 2, to: to - 2 });
    else if (caption !== undefined) {
      marks.pictures.push({ from, to, caption: { from: from + 2, to: from + 2 + caption.length } });
    } else if (value) marks.values.push({ from, to });
    else if (!stars) marks.escapes.push({ from, to });
    else {
      // A run gives up its stars as they are paired, the inner ones first.
      const run = { from, to };
      const [before, after] = [words[index - 1] ?? " ", words[index + all.length] ?? " "];
      for (const size of IN_A_RUN[all.length] ?? []) {
        const opener = opened.get(size);
        if (opener && before.trim() && !LETTER.test(after)) {
          opened.delete(size);
          marks.emphases.push({ from: opener.to, to: run.from, stars: size });
          opener.to -= size;
          run.from += size;
        } else if (!LETTER.test(before) && after.trim()) opened.set(size, run);
      }
      runs.push(run);
    }
  }
  marks.strays = runs.filter(({ from, to }) => from < to);
  return marks;
}

/** `(guards) words -> target`, or within brackets `(guards) words ! command ! command`. */
export function offerParts(text: string, { from, to }: Extent, isLink: boolean) {
  const opening = to - text.slice(from, to).trimStart().length;
  const start = text[opening] === "(" ? closingBracket(text, opening, to) : from;
  const arrow = [...text.slice(start, to).matchAll(ARROWS)].findLast((each) => each.groups?.arrow);
  const commands = isLink && !arrow ? commandStarts(text, start, to) : [];
  const end = arrow ? start + arrow.index : (commands[0] ?? (isLink ? start : to));
  return { words: { from: start, to: end }, hasArrow: Boolean(arrow), commands };
}

/** Where the `!` of each stands. */
function commandStarts(text: string, from: number, to: number): number[] {
  const first = from + text.slice(from, to).search(BANG);
  if (first < from) return [];
  const found = [...text.slice(first, to).matchAll(COMMANDS)];
  return found.filter(({ groups }) => groups?.bang).map(({ index }) => first + index);
}

/** What is being typed at the end of this text, if it is in a choice or in open brackets. */
export function typedAtEnd(text: string): "guards" | "command" | "words" | "link" | undefined {
  const opening = /(?<!\\)\[\[(?!.*(?:\[\[|\]\]))/.exec(text) ?? /^\s*\*\s+/.exec(text);
  if (!opening) return undefined;
  const [from, to] = [opening.index + opening[0].length, text.length];
  // Guards that are still open take in whatever follows.
  const { words, commands } = offerParts(`${text} `, { from, to: to + 1 }, opening[0] === "[[");
  if (words.from > to) return "guards";
  if (commands.length) return "command";
  return opening[0] === "[[" && !/\s/.test(text.slice(words.from).trimStart()) ? "link" : "words";
}

/** What is between the quotes of a command's `as "…"`. */
export function wordingIn(text: string): Extent[] {
  return [...text.matchAll(WORDING)].flatMap(({ 0: all, index, groups }) =>
    groups?.as ? [{ from: index + groups.as.length + 1, to: index + all.length - 1 }] : [],
  );
}

function closingBracket(text: string, from: number, to: number): number {
  let depth = 0;
  for (const { 0: sign, index } of text.slice(from, to).matchAll(ROUND)) {
    depth += Number(sign === "(") - Number(sign === ")");
    if (depth === 0) return from + index + 1;
  }
  return to;
}
