// What every file's state is made of.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { getSearchQuery, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { dropCursor, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { notifyError } from "../core/notices";
import { actionKeys, IS_MAC } from "./actions";
import { completion, takeSuggestion } from "./completion";
import { groupUndo } from "./edit-groups";
import { folding } from "./folding";
import { paragraphEntry } from "./go-to-paragraph";
import { highlightConfig, highlighting } from "./highlighting";
import { hover } from "./hover";
import { openForm } from "./insert/InsertDialog";
import { goToDefinition } from "./names";
import { replace } from "./replace";
import { settings } from "./settings";
import { INDENT, newLine } from "./typing";
import { shownPath } from "./view";

function moveToPointer(event: MouseEvent, view: EditorView): void {
  view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  view.focus();
}

/** A word processor puts a picture of the copied text beside the text, which is what is meant. */
function pictureIn(data: DataTransfer | null, view: EditorView): File | undefined {
  if (view.state.facet(highlightConfig).grammar !== "story" || data?.getData("text/plain"))
    return undefined;
  return [...(data?.files ?? [])].find(({ type }) => type.startsWith("image/"));
}

const pointing = EditorView.domEventHandlers({
  mousedown(event, view) {
    if (event.button !== 0 || !(IS_MAC ? event.metaKey : event.ctrlKey)) return false;
    moveToPointer(event, view);
    goToDefinition().catch(notifyError);
    return true;
  },
  drop(event, view) {
    const picture = pictureIn(event.dataTransfer, view);
    if (picture) {
      moveToPointer(event, view);
      openForm("picture", picture);
    }
    return Boolean(picture);
  },
  paste(event, view) {
    const picture = pictureIn(event.clipboardData, view);
    if (picture) openForm("picture", picture);
    return Boolean(picture);
  },
});

/** CodeMirror puts a cursor at a wrap back on its side of it, which takes the focus from a menu. */
const leavingAWrap = EditorView.domEventHandlers({
  blur(_, view) {
    const { empty, assoc, head } = view.state.selection.main;
    if (empty && assoc) view.dispatch({ selection: { anchor: head } });
  },
});

/** The panel's own "replace all" knows nothing of names, capitals or walks. A pattern is left to it. */
const replacingProse = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.isUserEvent("input.replace.all")) return transaction;
  const { startState } = transaction;
  const query = getSearchQuery(startState);
  const isPattern = query.regexp || `${query.search}${query.replace}`.includes("\\");
  if (isPattern || startState.facet(highlightConfig).grammar !== "story") return transaction;
  replace({
    words: query.search,
    with: query.replace,
    matchCase: query.caseSensitive,
    wholeWords: query.wholeWord,
    path: shownPath(),
  }).catch(notifyError);
  return [];
});

const comments = EditorState.languageData.of((state) => [
  { commentTokens: { line: state.facet(highlightConfig).grammar === "plain" ? "#" : "//" } },
]);

export const extensions: Extension = [
  settings,
  history({ minDepth: 1000 }),
  groupUndo,
  paragraphEntry,
  EditorView.lineWrapping,
  EditorView.scrollMargins.of(() => ({ bottom: 48 })),
  indentUnit.of(INDENT),
  comments,
  highlighting,
  folding,
  highlightSpecialChars(),
  dropCursor(),
  search({ top: true }),
  replacingProse,
  completion,
  hover,
  pointing,
  leavingAWrap,
  keymap.of([
    { key: "Enter", run: newLine, shift: newLine },
    { key: "Tab", run: takeSuggestion },
    ...actionKeys,
    ...searchKeymap,
    ...historyKeymap,
    ...defaultKeymap,
  ]),
];
