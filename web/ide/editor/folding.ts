// Chapters, paragraphs and indented blocks can be folded away.

import { codeFolding, foldEffect, foldGutter, foldService } from "@codemirror/language";
import type { EditorState, Line } from "@codemirror/state";
import type { Command } from "@codemirror/view";
import { depthOf, isHeading, sortLine } from "./lines";

function foldUnder({ doc }: EditorState, line: Line): { from: number; to: number } | null {
  const { kind } = sortLine(line.text);
  if (kind === "blank" || kind === "comment" || line.number === doc.lines) return null;
  const ends = (text: string) => {
    if (kind === "page") return isHeading(text) && sortLine(text).kind === "page";
    return kind === "heading" ? isHeading(text) : depthOf(text) <= depthOf(line.text);
  };
  let [last, number] = [line.number, line.number];
  for (const text of doc.iterLines(line.number + 1)) {
    number++;
    if (!text.trim()) continue;
    if (ends(text)) break;
    last = number;
  }
  return last > line.number ? { from: line.to, to: doc.line(last).to } : null;
}

export const folding = [
  codeFolding(),
  foldService.of((state, from) => foldUnder(state, state.doc.lineAt(from))),
  foldGutter({ openText: "▾", closedText: "▸" }),
];

/** In a file with no paragraphs, every outermost block. */
export const foldParagraphs: Command = (view) => {
  const { state } = view;
  const lines = Array.from({ length: state.doc.lines }, (_, index) => state.doc.line(index + 1));
  const headings = lines.filter(({ text }) => sortLine(text).kind === "heading");
  const openers = headings.length ? headings : lines.filter(({ text }) => !depthOf(text));
  const ranges = openers.flatMap((line) => foldUnder(state, line) ?? []);
  const { head } = state.selection.main;
  const around = ranges.find(({ from, to }) => from < head && head <= to);
  view.dispatch({
    effects: ranges.map((range) => foldEffect.of(range)),
    selection: around && { anchor: around.from },
    scrollIntoView: true,
  });
  return true;
};
