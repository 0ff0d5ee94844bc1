// Everything that the editor does. The menus and the keys are both made from this.

import { startCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore, redo, toggleLineComment, undo } from "@codemirror/commands";
import { toggleFold, unfoldAll } from "@codemirror/language";
import { diagnosticCount, nextDiagnostic } from "@codemirror/lint";
import { gotoLine, openSearchPanel } from "@codemirror/search";
import type { EditorView, KeyBinding } from "@codemirror/view";
import type { Signal } from "@preact/signals";
import { notify, notifyError } from "../core/notices";
import { say } from "../core/wording";
import { toggleStars } from "./emphasis";
import { foldParagraphs } from "./folding";
import { toParagraph } from "./go-to-paragraph";
import { explain } from "./hover";
import type { FormName } from "./insert/answers";
import { openForm } from "./insert/InsertDialog";
import { jumpsBack, jumpsForward, stepThroughJumps } from "./jumps";
import { goToDefinition, listUses, offerFixes, startRename } from "./names";
import { checksSpelling, resize, showsLineNumbers } from "./settings";
import { startHere } from "./start-paragraph";
import { sceneBreak } from "./typing";

export const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

export interface Action {
  /** A key of the editor's wording. */
  label: string;
  /** As CodeMirror spells it. */
  key?: string;
  /** For a switch. */
  isOn?: Signal<boolean>;
  /** It opens a form. */
  asks?: boolean;
  run(view: EditorView): unknown;
}

function form(name: FormName, key?: string): Action {
  return { label: `form-${name}`, key, asks: true, run: () => openForm(name) };
}

function toggle(label: string, isOn: Signal<boolean>): Action {
  const run = () => {
    isOn.value = !isOn.peek();
  };
  return { label, isOn, run };
}

function nextProblem(view: EditorView): void {
  if (diagnosticCount(view.state)) nextDiagnostic(view);
  else notify(say("editor.no-problem"));
}

/** Each menu is a list of groups. */
export const MENUS: Record<"insert" | "edit" | "go" | "view", Action[][]> = {
  insert: [
    [form("paragraph", "Mod-Shift-Enter"), form("page")],
    [
      form("choice", "Mod-Enter"),
      form("link", "Mod-k"),
      form("jump"),
      form("secret"),
      form("ending"),
    ],
    [form("mechanic", "Mod-e"), form("change"), form("condition")],
    [form("declaration"), form("group"), form("hero")],
    [form("roll"), form("fight"), form("command")],
    [form("picture"), form("table"), { label: "scene-break", run: sceneBreak }],
  ],
  edit: [
    [
      { label: "undo", key: "Mod-z", run: undo },
      { label: "redo", key: "Mod-Shift-z", run: redo },
    ],
    [
      { label: "italic", key: "Mod-i", run: toggleStars(1) },
      { label: "bold", key: "Mod-b", run: toggleStars(2) },
      { label: "comment", key: "Mod-/", run: toggleLineComment },
      { label: "indent", key: "Tab", run: indentMore },
      { label: "outdent", key: "Shift-Tab", run: indentLess },
    ],
    [
      { label: "find", key: "Mod-f", run: openSearchPanel },
      { label: "complete", key: "Ctrl-Space", run: startCompletion },
      { label: "fix", key: "Mod-.", run: offerFixes },
      { label: "rename", key: "F2", run: startRename },
    ],
    [{ label: "start-here", run: startHere }],
  ],
  go: [
    [
      { label: "definition", key: "F12", run: goToDefinition },
      { label: "references", key: "Shift-F12", run: listUses },
      { label: "explain", key: "Shift-F1", run: explain },
    ],
    [
      {
        label: "back",
        key: IS_MAC ? "Ctrl--" : "Alt-ArrowLeft",
        run: () => stepThroughJumps(jumpsBack, jumpsForward),
      },
      {
        label: "forward",
        key: IS_MAC ? "Ctrl-=" : "Alt-ArrowRight",
        run: () => stepThroughJumps(jumpsForward, jumpsBack),
      },
    ],
    [
      { label: "next-paragraph", key: "Alt-PageDown", run: toParagraph(1) },
      { label: "previous-paragraph", key: "Alt-PageUp", run: toParagraph(-1) },
      { label: "next-problem", key: "F8", run: nextProblem },
      { label: "go-to-line", key: "Mod-Alt-g", run: gotoLine },
    ],
  ],
  view: [
    [
      { label: "larger", key: "Mod-Shift-.", run: () => resize(1) },
      { label: "smaller", key: "Mod-Shift-,", run: () => resize(-1) },
    ],
    [toggle("spelling", checksSpelling), toggle("line-numbers", showsLineNumbers)],
    [
      { label: "fold", key: "Mod-Shift-[", run: toggleFold },
      { label: "fold-all", run: foldParagraphs },
      { label: "unfold-all", run: unfoldAll },
    ],
  ],
};

export const ACTIONS = Object.values(MENUS).flat(2);

export function perform(action: Action, view: EditorView): true {
  Promise.resolve(action.run(view)).catch(notifyError);
  return true;
}

export const actionKeys: KeyBinding[] = ACTIONS.filter(({ key }) => key).map((action) => ({
  key: action.key,
  run: (view) => perform(action, view),
}));
