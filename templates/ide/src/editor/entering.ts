// Going to a paragraph. What is typed next belongs in its text, and never in its name.

import { EditorState, type Line, StateEffect, StateField, type Text } from "@codemirror/state";
import { type Command, EditorView } from "@codemirror/view";
import { firstOfJoined, isHeading, sortLine } from "./lines";

const arrived = StateEffect.define<null>();

/** The cursor waits at the end of a heading that has no line to write on. */
const isWaiting = StateField.define<boolean>({
  create: () => false,
  update: (was, { effects, selection, docChanged }) =>
    effects.some((each) => each.is(arrived)) || (was && !selection && !docChanged),
});

/** The line is made only once something is typed, so that looking around changes no file. */
const openingALine = EditorState.transactionFilter.of((transaction) => {
  const { startState, newDoc } = transaction;
  const isTyping = ["input.type", "input.paste"].some((each) => transaction.isUserEvent(each));
  if (!isTyping || !startState.field(isWaiting)) return transaction;
  const from = startState.selection.main.head;
  if (newDoc.lineAt(from).to === from) return transaction;
  return [transaction, { changes: { from, insert: "\n" }, sequential: true }];
});

export const entering = [isWaiting, openingALine];

/** The start of its first line of prose, or else of an empty line under the heading. */
function textUnder(doc: Text, heading: Line): number | undefined {
  for (let number = heading.number + 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    if (isHeading(line.text)) break;
    const { kind, content } = sortLine(line.text);
    if (kind === "prose" && firstOfJoined(doc, line) === line) return line.from + content;
  }
  const next = heading.number < doc.lines ? doc.line(heading.number + 1) : undefined;
  return next && !next.text.trim() ? next.to : undefined;
}

export function enter(view: EditorView, heading: Line, yMargin: number): void {
  const text = textUnder(view.state.doc, heading);
  const scroll = EditorView.scrollIntoView(heading.from, { y: "start", yMargin });
  const effects = text === undefined ? [scroll, arrived.of(null)] : [scroll];
  view.dispatch({ selection: { anchor: text ?? heading.to }, effects });
}

export function toParagraph(step: 1 | -1): Command {
  return (view) => {
    const { doc, selection } = view.state;
    const here = doc.lineAt(selection.main.head);
    for (let number = here.number + step; number >= 1 && number <= doc.lines; number += step) {
      const line = doc.line(number);
      const isStill = () => step < 0 && (textUnder(doc, line) ?? line.to) >= here.from;
      if (isHeading(line.text) && !isStill()) {
        enter(view, line, 60);
        break;
      }
    }
    return true;
  };
}
