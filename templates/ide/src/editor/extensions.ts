// What every file's state is made of.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { dropCursor, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { complain } from "../core/notices";
import { actionKeys, IS_MAC } from "./actions";
import { colouring, looks } from "./colouring";
import { completion, takeSuggestion } from "./completion";
import { folding } from "./folding";
import { hover } from "./hover";
import { openForm } from "./insert/InsertDialog";
import { goToDefinition } from "./names";
import { settings } from "./settings";
import { undoingTogether } from "./together";
import { INDENT, newLine } from "./typing";

function moveToPointer(event: MouseEvent, view: EditorView): void {
  view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  view.focus();
}

/** A word processor puts a picture of the copied text beside the text, which is what is meant. */
function pictureIn(data: DataTransfer | null, view: EditorView): File | undefined {
  if (view.state.facet(looks).grammar !== "story" || data?.getData("text/plain")) return undefined;
  return [...(data?.files ?? [])].find(({ type }) => type.startsWith("image/"));
}

const pointing = EditorView.domEventHandlers({
  mousedown(event, view) {
    if (event.button !== 0 || !(IS_MAC ? event.metaKey : event.ctrlKey)) return false;
    moveToPointer(event, view);
    goToDefinition().catch(complain);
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

const comments = EditorState.languageData.of((state) => [
  { commentTokens: { line: state.facet(looks).grammar === "plain" ? "#" : "//" } },
]);

export const extensions: Extension = [
  settings,
  history({ minDepth: 1000 }),
  undoingTogether,
  EditorView.lineWrapping,
  EditorView.scrollMargins.of(() => ({ bottom: 48 })),
  indentUnit.of(INDENT),
  comments,
  colouring,
  folding,
  highlightSpecialChars(),
  dropCursor(),
  search({ top: true }),
  completion,
  hover,
  pointing,
  keymap.of([
    { key: "Enter", run: newLine, shift: newLine },
    { key: "Tab", run: takeSuggestion },
    ...actionKeys,
    ...searchKeymap,
    ...historyKeymap,
    ...defaultKeymap,
  ]),
];
