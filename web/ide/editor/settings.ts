// What the author and the book decide of the editor, as extensions of the file in view.

import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { computed, signal } from "@preact/signals";
import { overview } from "../core/book";
import { fold } from "../core/case-fold";
import { preference } from "../core/preferences";
import { call } from "../core/server";
import { say } from "../core/wording";
import { highlightConfig } from "./highlighting";
import { type Grammar, grammarOf } from "./lines";
import { shownPath, view } from "./view";

const SMALLEST = 12;
const LARGEST = 32;
/** CodeMirror's own phrases, with their keys in our wording. */
const PHRASES = {
  Find: "find",
  Replace: "replace",
  next: "next",
  previous: "previous",
  all: "all",
  "match case": "match-case",
  regexp: "regexp",
  "by word": "by-word",
  replace: "replace-one",
  "replace all": "replace-all",
  close: "close",
  "current match": "current-match",
  "on line": "on-line",
  "replaced match on line $": "replaced-one",
  "replaced $ matches": "replaced-all",
  "Go to line": "go-to-line",
  go: "go",
  Completions: "completions",
  "Folded lines": "folded-lines",
  "Unfolded lines": "unfolded-lines",
  to: "to",
  "folded code": "folded",
  unfold: "unfold",
  "Fold line": "fold",
  "Unfold line": "unfold",
  "Control character": "control",
  "Selection deleted": "deleted",
};

export const fontSize = preference("editor.font-size", 18);
export const checksSpelling = preference("editor.spelling", true);
export const showsLineNumbers = preference("editor.line-numbers", false);

const keywords = signal<Partial<Record<Grammar, string[]>>>({});
const bookLanguage = computed(() => overview.value.language);
const [chosen, styled] = [new Compartment(), new Compartment()];

export const settings = [chosen.of([]), styled.of([])];

export function resize(step: number): void {
  fontSize.value = Math.min(Math.max(fontSize.peek() + step, SMALLEST), LARGEST);
}

export async function learnKeywords(): Promise<void> {
  keywords.value = await call("keywords");
}

/** For an effect. */
export function applyChoices(): void {
  const path = shownPath();
  if (path === undefined) return;
  const phrases = Object.entries(PHRASES).map(([own, key]) => [own, say(`editor.cm-${key}`)]);
  const extensions = [
    EditorState.phrases.of(Object.fromEntries(phrases)),
    EditorView.editorAttributes.of({ style: `--size: ${fontSize.value}px` }),
    EditorView.contentAttributes.of({
      "aria-label": say("editor.text-of", { file: path }),
      "aria-description": say("editor.tab-hint"),
      lang: bookLanguage.value,
      spellcheck: String(checksSpelling.value),
    }),
    showsLineNumbers.value ? lineNumbers() : [],
  ];
  view.dispatch({ effects: chosen.reconfigure(extensions) });
  view.requestMeasure();
}

/** For an effect. Numbers go by name, so an overview that is behind the text misplaces none. */
export function applyHighlightConfig(): void {
  const path = shownPath();
  if (path === undefined) return;
  const grammar = grammarOf(path);
  const own = overview.value.paragraphs.filter(({ place }) => place.path === path);
  const numbers = new Map(own.map((each) => [fold(each.name.replace(/.*\//, "")), each.number]));
  const now = { grammar, numbers, keywords: new Set(keywords.value[grammar]) };
  view.dispatch({ effects: styled.reconfigure(highlightConfig.of(now)) });
}
