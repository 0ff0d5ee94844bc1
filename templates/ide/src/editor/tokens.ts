// The parts of one line, found without the server so that colours never lag behind typing.

import { fold } from "../core/fold";

import { ARROW, type LineKind } from "./lines";

/** Offsets in the line, and a class without its `tt-`. */
export type Token = [from: number, to: number, style: string];

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*`;
const TARGET = String.raw`[\p{L}\p{N}_][-/\p{L}\p{M}\p{N}_]*`;
const CODE = new RegExp(
  String.raw`(?<text>"(?:\\.|[^"\\])*"?|«[^»]*»?|[“„][^“”]*[”“]?)|(?<arrow>${ARROW}\s*)(?<target>${TARGET})?` +
    String.raw`|(?<number>(?:\d*[dкд])?\d+(?![\p{L}\p{N}_]))|(?<word>${NAME})`,
  "giu",
);
const INLINE = new RegExp(
  String.raw`\\[^\p{L}\p{N}\s]|\[\[(?<link>(?:[^\[\]\\]|\\.)*)\]\]` +
    String.raw`|!\[(?<caption>[^\[\]]*)\]\((?:[^()]|\([^()]*\))+\)|(?<value>\{[^{}]+\})|(?<stars>\*+)`,
  "gu",
);
const ARROWS = new RegExp(String.raw`\\.|\[\[.*?\]\]|(?<arrow>${ARROW})`, "g");
const LETTER = /[\p{L}\p{N}]/u;
const STYLES = [[], ["em"], ["strong"], ["em", "strong"]];

export class Tokens {
  readonly all: Token[] = [];

  constructor(
    private readonly text: string,
    private readonly keywords: ReadonlySet<string>,
  ) {}

  add(from: number, to: number, style: string): void {
    if (from < to) this.all.push([from, to, style]);
  }

  /** `from` is after the line's mark. */
  story(kind: LineKind, from: number): void {
    const { text } = this;
    if (kind === "prose") this.prose(from, text.length);
    else if (kind === "choice") this.offer(from, text.length, false);
    else if (kind === "heading") this.add(from, this.wordEnd(from), "name");
    else if (kind === "outcome" || kind === "jump") this.code(from, text.length);
    else if (kind === "command") this.command(from);
  }

  command(from: number): void {
    this.add(from, this.wordEnd(from), "keyword");
    this.code(this.wordEnd(from), this.text.length);
  }

  code(from: number, to: number): void {
    for (const found of this.text.slice(from, to).matchAll(CODE)) {
      const { text, arrow, number, word } = found.groups ?? {};
      const [start, end] = [from + found.index, from + found.index + found[0].length];
      if (text) this.add(start, end, "text");
      else if (number) this.add(start, end, "number");
      else if (word && this.keywords.has(fold(word))) this.add(start, end, "keyword");
      else if (arrow) {
        this.add(start, start + arrow.length, "mark");
        this.add(start + arrow.length, end, "target");
      }
    }
  }

  prose(from: number, to: number): void {
    const opened = new Map<string, number>();
    for (const found of this.text.slice(from, to).matchAll(INLINE)) {
      const { link, caption, value, stars } = found.groups ?? {};
      const [start, end] = [from + found.index, from + found.index + found[0].length];
      if (link !== undefined) {
        this.add(start, start + 2, "code");
        this.offer(start + 2, end - 2, true);
        this.add(end - 2, end, "code");
      } else if (caption !== undefined) {
        this.add(start, start + 2, "code");
        this.add(start + 2 + caption.length, end, "code");
      } else if (value) this.add(start, end, "code");
      else if (stars) this.stars(start, end, start === from, opened);
      else this.add(start, start + 1, "star");
    }
  }

  private stars(start: number, end: number, isFirst: boolean, opened: Map<string, number>): void {
    const [before, after] = [isFirst ? " " : this.text.charAt(start - 1), this.text[end] ?? " "];
    for (const style of STYLES[end - start] ?? []) {
      const opener = opened.get(style);
      if (opener !== undefined && before.trim() && !LETTER.test(after)) {
        opened.delete(style);
        this.add(opener - (end - start), opener, "star");
        this.add(opener, start, style);
        this.add(start, end, "star");
      } else if (!LETTER.test(before) && after.trim()) opened.set(style, end);
    }
  }

  /** `(guards) words -> target`: a choice, or the inside of a link. */
  private offer(from: number, to: number, isLink: boolean): void {
    const words = this.text[from] === "(" ? this.closingBracket(from, to) : from;
    this.add(from, words, "code");
    this.code(from, words);
    const arrows = [...this.text.slice(words, to).matchAll(ARROWS)];
    const arrow = arrows.findLast((each) => each.groups?.arrow);
    const wordsEnd = arrow ? words + arrow.index : isLink ? words : to;
    if (isLink) this.add(words, wordsEnd, "linked");
    this.prose(words, wordsEnd);
    this.add(wordsEnd, to, "code");
    if (arrow) this.code(wordsEnd, to);
    else this.add(wordsEnd, to, "target");
  }

  private closingBracket(from: number, to: number): number {
    let depth = 0;
    for (let at = from; at < to; at++) {
      depth += Number(this.text[at] === "(") - Number(this.text[at] === ")");
      if (depth === 0) return at + 1;
    }
    return to;
  }

  private wordEnd(from: number): number {
    return from + (new RegExp(`^${TARGET}`, "u").exec(this.text.slice(from))?.[0].length ?? 0);
  }
}
