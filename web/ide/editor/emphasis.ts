// Italics and bold. Stars go only where the compiler reads them, and never change the words.

import { ChangeSet, type ChangeSpec, type EditorState, Text } from "@codemirror/state";
import type { Command, EditorView } from "@codemirror/view";
import { notify } from "../core/notices";
import { say } from "../core/wording";
import { highlightConfig, isInChapter } from "./highlighting";
import { joinedAt, sortLine } from "./lines";
import { type Extent, LETTER, marksIn, offerParts, type Stars, wordingIn } from "./marks";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’-][\p{L}\p{M}\p{N}]+)*/gu;

interface Change {
  from: number;
  to?: number;
  insert?: string;
}

const holds = (outer: Extent, inner: Extent) => outer.from <= inner.from && inner.to <= outer.to;
const overlap = (one: Extent, other: Extent) => one.from < other.to && other.from < one.to;

/** The words of a line or of a link, within which stars pair up. Offsets are in `text`. */
class Phrase {
  readonly marks;

  constructor(
    readonly text: string,
    readonly bounds: Extent,
  ) {
    this.marks = marksIn(text, bounds);
  }

  /** What the reader sees, near enough to tell whether an edit has changed it. */
  get shown(): string {
    const letters = this.text.split("");
    for (const { from, to, stars } of this.marks.emphases) {
      letters.fill("", from - stars, from).fill("", to, to + stars);
    }
    return letters.join("");
  }

  pairs(stars: Stars): Extent[] {
    return this.marks.emphases.filter((each) => each.stars === stars);
  }

  private isGap(at: number): boolean {
    const { emphases, pictures } = this.marks;
    const here = { from: at, to: at + 1 };
    const isPaired = ({ from, to, stars }: (typeof emphases)[number]) =>
      (from - stars <= at && at < from) || (to <= at && at < to + stars);
    return (
      !this.text.charAt(at).trim() ||
      emphases.some(isPaired) ||
      pictures.some((each) => overlap(each, here))
    );
  }

  private isLetter(at: number): boolean {
    return this.bounds.from <= at && at < this.bounds.to && LETTER.test(this.text.charAt(at));
  }

  /** The whole words, links and values that it touches. */
  widened(extent: Extent): Extent | undefined {
    let from = Math.max(extent.from, this.bounds.from);
    let to = Math.min(extent.to, this.bounds.to);
    while (from < to && this.isGap(from)) from++;
    while (from < to && this.isGap(to - 1)) to--;
    if (from >= to) return undefined;
    for (let size = 0; size !== to - from; ) {
      size = to - from;
      for (const whole of this.marks.wholes.filter((each) => overlap(each, { from, to }))) {
        [from, to] = [Math.min(from, whole.from), Math.max(to, whole.to)];
      }
      while (this.isLetter(from - 1)) from--;
      while (this.isLetter(to)) to++;
    }
    return { from, to };
  }

  /** As much of it as stars can enclose. */
  private narrowed({ from, to }: Extent): Extent[] {
    while (from < to && (this.isGap(from) || this.isLetter(from - 1))) from++;
    while (from < to && (this.isGap(to - 1) || this.isLetter(to))) to--;
    return from < to ? [{ from, to }] : [];
  }

  has(stars: Stars, { from, to }: Extent): boolean {
    const pairs = this.pairs(stars);
    for (let at = from; at < to; at++) {
      if (!pairs.some((each) => each.from <= at && at < each.to) && !this.isGap(at)) return false;
    }
    return true;
  }

  set(stars: Stars, chosen: Extent, isOn: boolean): Change[] {
    const old = this.pairs(stars).filter((each) => overlap(each, chosen));
    const from = Math.min(chosen.from, ...old.map((each) => each.from));
    const to = Math.max(chosen.to, ...old.map((each) => each.to));
    const rest = [
      { from, to: chosen.from },
      { from: chosen.to, to },
    ];
    const fresh = isOn ? [{ from, to }] : rest.flatMap((each) => this.narrowed(each));
    const insert = "*".repeat(stars);
    return [
      ...old.flatMap((each) => [
        { from: each.from - stars, to: each.from },
        { from: each.to, to: each.to + stars },
      ]),
      ...fresh.flatMap((each) => [
        { from: each.from, insert },
        { from: each.to, insert },
      ]),
    ];
  }

  /** Whether words may be typed there. */
  takes(cursor: Extent): boolean {
    const { wholes } = this.marks;
    return holds(this.bounds, cursor) && !wholes.some((each) => overlap(each, cursor));
  }

  /** The emphasis whose stars the cursor follows, or else the word or the emphasis that it is in. */
  around(stars: Stars, cursor: number): Extent | undefined {
    const follows = (from: number, length: number) => from < cursor && cursor <= from + length;
    const marked = this.marks.emphases.find(
      (each) => follows(each.from - each.stars, each.stars) || follows(each.to, each.stars),
    );
    const words = [...this.text.matchAll(WORD)].map(({ 0: word, index }) => ({
      from: index,
      to: index + word.length,
    }));
    return (
      marked ?? [...words, ...this.pairs(stars)].find(({ from, to }) => follows(from, to - from))
    );
  }

  /** Leaves the stars that the author is typing between. */
  close(stars: Stars, cursor: number): { changes: Change[]; cursor: number } | undefined {
    const insert = "*".repeat(stars);
    if (!this.text.startsWith(insert, cursor)) return undefined;
    const isEnding = ({ to }: Extent) =>
      /^\**$/.test(this.text.slice(Math.min(to, cursor), Math.max(to, cursor)));
    if (this.pairs(stars).some(isEnding)) return { changes: [], cursor: cursor + stars };
    // They are no pair yet if nothing is between them, or if a space or a word is in the way.
    const run = this.marks.strays.findLast(({ from }) => from < cursor);
    const start = Math.min(run?.to ?? 0, cursor);
    const isUnpaired = this.marks.strays.some((each) => holds(each, { from: cursor, to: cursor }));
    if (!run || !isUnpaired || ![stars, 3].includes(start - run.from)) return undefined;
    const typed = this.text.slice(start, cursor);
    const changes: Change[] = [
      { from: start - stars, to: start },
      { from: cursor, to: cursor + stars },
    ];
    if (!typed.trim()) return { changes, cursor: cursor - stars };
    changes.push(
      { from: cursor - typed.trimStart().length, insert },
      { from: start + typed.trimEnd().length, insert },
    );
    return { changes, cursor: cursor + stars };
  }
}

/** The innermost one that holds the selection, or else the line's own. */
function phraseOf(text: string, chosen: Extent, isStory: boolean): Phrase | undefined {
  const { kind, content } = sortLine(text);
  const whole = { from: content, to: text.length };
  let bounds: Extent | undefined;
  if (kind === "prose" || kind === "blank") bounds = whole;
  else if (kind === "choice") bounds = offerParts(text, whole, false).words;
  else if (isStory && (kind === "command" || kind === "jump")) {
    bounds = wordingIn(text).find((each) => holds(each, chosen));
  }
  const phrase = bounds && new Phrase(text, bounds);
  const link = phrase?.marks.links.find((each) => holds(each, chosen));
  const parts = link && offerParts(text, link, true);
  return parts?.hasArrow || parts?.commands.length ? new Phrase(text, parts.words) : phrase;
}

function phrasesIn(state: EditorState) {
  const { main } = state.selection;
  const { grammar } = state.facet(highlightConfig);
  const found = [];
  for (let at = main.from; at <= main.to; ) {
    const { first, to, text } = joinedAt(state.doc, state.doc.lineAt(at));
    const chosen = { from: main.from - first.from, to: main.to - first.from };
    const isStory = grammar === "story";
    const isProse = isStory || (grammar === "rules" && isInChapter(state.doc, first));
    const phrase = isProse && phraseOf(text, chosen, isStory);
    if (phrase && (!main.empty || phrase.takes(chosen)))
      found.push({ phrase, chosen, offset: first.from });
    at = to + 1;
  }
  return found;
}

/** A stray star may pair with a new one, and a bracket that loses its star may become a guard. */
function keepsItsWords(phrase: Phrase, changes: Change[]): boolean {
  const set = ChangeSet.of(changes, phrase.text.length);
  const text = set.apply(Text.of([phrase.text])).toString();
  const bounds = { from: phrase.bounds.from, to: phrase.bounds.to + set.newLength - set.length };
  const now = phraseOf(text, bounds, true);
  return (
    now?.bounds.from === bounds.from &&
    sortLine(text).kind === sortLine(phrase.text).kind &&
    now.shown === phrase.shown
  );
}

const shifted = (changes: Change[], by: number) =>
  changes.map(({ from, to = from, insert }) => ({ from: from + by, to: to + by, insert }));

function make(view: EditorView, changes: ChangeSpec, anchor: number, head = anchor): true {
  view.dispatch({ changes, selection: { anchor, head }, userEvent: "input.format" });
  return true;
}

function refuse(why: string): true {
  notify(say(`editor.${why}`));
  return true;
}

function close(view: EditorView, stars: Stars): boolean {
  const [here] = view.state.selection.main.empty ? phrasesIn(view.state) : [];
  const closing = here?.phrase.close(stars, here.chosen.from);
  if (!here || !closing) return false;
  return make(view, shifted(closing.changes, here.offset), here.offset + closing.cursor);
}

/** Takes away an empty pair of the other kind that stands before these closing stars. */
function dropEmptyPair(view: EditorView, stars: Stars): void {
  const { from, empty } = view.state.selection.main;
  const { text, from: start } = view.state.doc.lineAt(from);
  const before = text.slice(0, from - start).match(/\**$/)?.[0].length;
  const after = text.slice(from - start).match(/^\**/)?.[0].length;
  const other = 3 - stars;
  if (!empty || before !== other || after !== 3) return;
  make(view, { from: from - other, to: from + other }, from - other);
}

/** Before a new line, which would part the stars that are being typed between. */
export function closeEmphasis(view: EditorView): void {
  close(view, 2);
  close(view, 1);
}

/** Of the selection, or the word at the cursor, or else of what is typed until the next press. */
export function toggleStars(stars: Stars): Command {
  return (view) => {
    dropEmptyPair(view, stars);
    if (close(view, stars)) return true;
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    const phrases = phrasesIn(state);
    const parts = phrases.flatMap(({ phrase, chosen, offset }) => {
      const words = phrase.widened((empty && phrase.around(stars, chosen.from)) || chosen);
      return words ? [{ phrase, words, offset }] : [];
    });
    if (!parts.length) {
      if (!empty || !phrases.length) return refuse("not-prose");
      return make(view, { from, insert: "**".repeat(stars) }, from + stars);
    }
    const isOn = !parts.every(({ phrase, words }) => phrase.has(stars, words));
    const all = [];
    for (const { phrase, words, offset } of parts) {
      const changes = phrase.set(stars, words, isOn);
      if (!keepsItsWords(phrase, changes)) return refuse("would-change-words");
      all.push(...shifted(changes, offset));
    }
    const set = state.changes(all);
    return make(view, set, set.mapPos(from, 1), set.mapPos(to, empty ? 1 : -1));
  };
}
