// The parts of one line, found without the server so that colours never lag behind typing.

import { fold } from "../core/case-fold";
import { ARROW, type LineKind } from "./lines";
import { marksIn, offerParts, QUOTED } from "./marks";

/** Offsets in the line, and a class without its `tt-`. */
export type Token = [from: number, to: number, style: string];

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*`;
const TARGET = String.raw`[\p{L}\p{N}_][-/\p{L}\p{M}\p{N}_]*`;
const CODE = new RegExp(
  String.raw`(?<text>${QUOTED})|(?<arrow>${ARROW}\s*)(?<target>${TARGET})?` +
    String.raw`|(?<number>(?:\d*[dкд])?\d+(?![\p{L}\p{N}_]))|(?<word>${NAME})`,
  "giu",
);

export class Tokens {
  readonly all: Token[] = [];

  constructor(
    private readonly text: string,
    private readonly keywords: ReadonlySet<string>,
  ) {}

  add(from: number, to: number, style: string): void {
    if (from < to) this.all.push([from, to, style]);
  }

  /** Of any line but prose. `from` is after its mark. */
  story(kind: LineKind, from: number): void {
    const { text } = this;
    if (kind === "choice") this.offer(from, text.length, false);
    else if (kind === "heading") this.add(from, this.wordEnd(from), "name");
    else if (kind === "outcome" || kind === "jump") this.code(from, text.length);
    else if (kind === "command") this.command(from);
  }

  command(from: number, to = this.text.length): void {
    const end = Math.min(this.wordEnd(from), to);
    this.add(from, end, "keyword");
    this.code(end, to);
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
    const marks = marksIn(this.text, { from, to });
    for (const link of marks.links) {
      this.add(link.from - 2, link.from, "code");
      this.offer(link.from, link.to, true);
      this.add(link.to, link.to + 2, "code");
    }
    for (const picture of marks.pictures) {
      this.add(picture.from, picture.caption.from, "code");
      this.add(picture.caption.to, picture.to, "code");
    }
    for (const value of marks.values) this.add(value.from, value.to, "code");
    for (const escaped of marks.escapes) this.add(escaped.from, escaped.from + 1, "star");
    for (const words of marks.emphases) {
      this.add(words.from - words.stars, words.from, "star");
      this.add(words.from, words.to, words.stars === 1 ? "em" : "strong");
      this.add(words.to, words.to + words.stars, "star");
    }
  }

  private offer(from: number, to: number, isLink: boolean): void {
    const { words, hasArrow, commands } = offerParts(this.text, { from, to }, isLink);
    this.add(from, words.from, "code");
    this.code(from, words.from);
    const shown = this.text.slice(words.from, words.to);
    const [first, last] = [
      words.to - shown.trimStart().length,
      words.from + shown.trimEnd().length,
    ];
    if (isLink) this.add(first, last, commands.length ? "mechanic" : "linked");
    this.prose(words.from, words.to);
    this.add(words.to, to, "code");
    for (const [index, at] of commands.entries()) {
      const end = commands[index + 1] ?? to;
      this.add(at, at + 1, "mark");
      this.command(end - this.text.slice(at + 1, end).trimStart().length, end);
    }
    if (hasArrow) this.code(words.to, to);
    else if (!commands.length) this.add(words.to, to, "target");
  }

  private wordEnd(from: number): number {
    return from + (new RegExp(`^${TARGET}`, "u").exec(this.text.slice(from))?.[0].length ?? 0);
  }
}
