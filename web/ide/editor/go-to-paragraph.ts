// Going to a paragraph. What is typed next belongs in its text, and never in its name.

import { EditorState, type Line, StateEffect, StateField, type Text } from "@codemirror/state";
import { type Command, EditorView } from "@codemirror/view";
import { firstOfJoined, isHeading, sortLine } from "./lines";

const arrived = StateEffect.define<Line>();

/** The heading that was gone to, until the cursor moves or the text changes. */
const arrival = StateField.define<Line | undefined>({
  create: () => undefined,
  update: (was, { effects, selection, docChanged }) =>
    effects.find((each) => each.is(arrived))?.value ?? (selection || docChanged ? undefined : was),
});

/** What a rename or a list of uses is about: the paragraph just gone to, or else the cursor. */
export function subjectOf(state: EditorState): number {
  const heading = state.field(arrival);
  return heading ? heading.from + sortLine(heading.text).content : state.selection.main.from;
}

/** A paragraph with no line to write on gets one at the first key, so that looking changes no file. */
const openingALine = EditorState.transactionFilter.of((transaction) => {
  const { startState, newDoc } = transaction;
  const isTyping = ["input.type", "input.paste"].some((each) => transaction.isUserEvent(each));
  const from = startState.selection.main.head;
  if (!isTyping || startState.field(arrival)?.to !== from) return transaction;
  if (newDoc.lineAt(from).to === from) return transaction;
  return [transaction, { changes: { from, insert: "\n" }, sequential: true }];
});

export const paragraphEntry = [arrival, openingALine];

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
  const effects = [scroll, arrived.of(heading)];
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
