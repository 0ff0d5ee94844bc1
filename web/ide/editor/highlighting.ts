// How lines look: faces, colours, hanging indents and printed numbers. Only what is in view is read.

import { Facet, type Line, type Range, type Text } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin } from "@codemirror/view";
import { fold } from "../core/case-fold";
import {
  depthOf,
  firstOfJoined,
  type Grammar,
  joinedAt,
  listStart,
  marginOf,
  sortLine,
} from "./lines";
import { type Token, Tokens } from "./tokens";

export interface HighlightConfig {
  grammar: Grammar;
  keywords: ReadonlySet<string>;
  /** By the folded names of the file's paragraphs. */
  numbers: ReadonlyMap<string, number>;
}

const PLAIN: HighlightConfig = { grammar: "plain", keywords: new Set(), numbers: new Map() };
const READ_AS_PROSE = ["prose", "choice", "page", "blank"];
const NOT_SPELT = { spellcheck: "false" };
const CHAPTER = /^((change|изменить)\s+)?(chapter|глава)\s/i;

export const highlightConfig = Facet.define<HighlightConfig, HighlightConfig>({
  combine: (all) => all[0] ?? PLAIN,
});

const marks = new Map<string, Decoration>();

function mark(style: string): Decoration {
  const isCode = style === "code" || style === "name";
  const found =
    marks.get(style) ??
    Decoration.mark({ class: `tt-${style}`, attributes: isCode ? NOT_SPELT : undefined });
  marks.set(style, found);
  return found;
}

/** In a rules file, the lines under a `chapter` are prose. */
export function isInChapter(doc: Text, line: Line): boolean {
  for (let number = line.number; number > 0; number--) {
    const { text } = doc.line(number);
    if (/^[^\s/]/.test(text)) return number < line.number && CHAPTER.test(text);
  }
  return false;
}

/** Brackets may open on one line, and close on the next after a backslash. */
function proseTokens(doc: Text, line: Line, keywords: ReadonlySet<string>): Token[] {
  const { first, text } = joinedAt(doc, line);
  const whole = new Tokens(text, keywords);
  whole.prose(marginOf(text).length, text.length);
  const [offset, margin] = [line.from - first.from, marginOf(line.text).length];
  const own = whole.all.map(
    ([from, to, style]): Token => [
      Math.max(from - offset, margin),
      Math.min(to - offset, line.length),
      style,
    ],
  );
  return own.filter(([from, to]) => from < to);
}

function read(doc: Text, line: Line, { grammar, keywords }: HighlightConfig) {
  const { text } = line;
  const tokens = new Tokens(text, keywords);
  const margin = marginOf(text).length;
  const first = firstOfJoined(doc, line);
  let { kind, content } = sortLine(first.text);
  if (first !== line || grammar !== "story") content = margin;
  const list = grammar === "story" && kind !== "comment" ? listStart(doc, first) : undefined;
  if (grammar === "plain") kind = "command";
  else if (kind !== "comment" && grammar !== "story") {
    kind = grammar === "rules" && isInChapter(doc, line) ? "prose" : "command";
    if (kind === "prose") tokens.prose(margin, text.length);
    else tokens.code(margin, text.length);
  } else if (list === 0 || (first !== line && (kind === "command" || list))) {
    kind = "command";
    tokens.code(margin, text.length);
  } else if (list && kind === "choice") {
    tokens.add(margin, content, "mark");
    tokens.prose(content, list);
    tokens.add(list, text.length, "code");
    tokens.code(list, text.length);
  } else if (kind === "prose") tokens.all.push(...proseTokens(doc, line, keywords));
  else if (kind !== "comment") {
    tokens.add(margin, content, "mark");
    tokens.story(kind, content);
  }
  tokens.add(0, margin, text.slice(0, margin).includes("\t") ? "tabs" : "indent");
  return { kind, tokens: tokens.all, hang: depthOf(text) + content - margin };
}

function decorate({ state, visibleRanges }: EditorView) {
  const { doc } = state;
  const now = state.facet(highlightConfig);
  const found: Range<Decoration>[] = [];
  let next = 1;
  for (const { from, to } of visibleRanges) {
    for (next = Math.max(next, doc.lineAt(from).number); next <= doc.lineAt(to).number; next++) {
      const line = doc.line(next);
      const { kind, tokens, hang } = read(doc, line, now);
      const attributes: Record<string, string> = READ_AS_PROSE.includes(kind)
        ? {}
        : { ...NOT_SPELT };
      if (hang) attributes.style = `--hang: ${hang}`;
      for (const [start, end, style] of tokens) {
        found.push(mark(style).range(line.from + start, line.from + end));
        const number = style === "name" && now.numbers.get(fold(line.text.slice(start, end)));
        if (number) attributes["data-number"] = String(number);
      }
      found.push(Decoration.line({ class: `tt-line-${kind}`, attributes }).range(line.from));
    }
  }
  return Decoration.set(found, true);
}

export const highlighting = ViewPlugin.define(
  (view) => ({
    decorations: decorate(view),
    update(update) {
      const isRestyled =
        update.startState.facet(highlightConfig) !== update.state.facet(highlightConfig);
      if (update.docChanged || update.viewportChanged || isRestyled) {
        this.decorations = decorate(update.view);
      }
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
