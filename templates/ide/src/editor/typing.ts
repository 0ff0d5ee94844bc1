// Keys that know the language: Enter, italics and bold, and moving by paragraphs.

import { insertNewlineKeepIndent } from "@codemirror/commands";
import { EditorSelection } from "@codemirror/state";
import { type Command, EditorView } from "@codemirror/view";
import { looks } from "./colouring";
import { ARROW, type Grammar, isHeading, marginOf, sortLine, TAB_SIZE } from "./lines";

export const INDENT = " ".repeat(TAB_SIZE);

const LEADS_AWAY = new RegExp(`${ARROW}\\s*[^\\s\\]][^\\]]*$`);
const STORY_OPENER =
  /^(if|else|once|roll|paper|screen|если|иначе|однажды|бросок|бумага|экран)(\s|$)/i;
const RULES_OPENER =
  /^(rule|function|procedure|view|kind|data|on|chapter|choice|if|else|while|for|правило|функция|процедура|показ|вид|данные|при|глава|выбор|если|иначе|пока|для)(\s|$)/i;

function opensBlock(text: string, grammar: Grammar): boolean {
  if (grammar !== "story") return grammar === "rules" && RULES_OPENER.test(text.trim());
  const { kind, content } = sortLine(text);
  const takesBlock =
    kind === "choice" ||
    (kind === "outcome" && !text.includes(":")) ||
    (kind === "command" && STORY_OPENER.test(text.slice(content)));
  return takesBlock && !LEADS_AWAY.test(text);
}

/** Goes in under a line that takes a block, and comes out again from a line left empty. */
export const newLine: Command = (view) => {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  if (!empty || head < line.to) return insertNewlineKeepIndent(view);
  const margin = marginOf(line.text);
  const step = margin.includes("\t") ? "\t" : INDENT;
  const isLeftEmpty = margin !== "" && margin === line.text;
  const deeper = opensBlock(line.text, state.facet(looks).grammar) ? step : "";
  const from = isLeftEmpty ? line.from : head;
  const insert = isLeftEmpty ? margin.slice(0, -step.length) : `\n${margin}${deeper}`;
  view.dispatch({
    changes: { from, to: head, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
};

/** Of the selection, or the word at the cursor. One star is italics, and two are bold. */
export function toggleStars(count: 1 | 2): Command {
  return (view) => {
    const { state } = view;
    const { main } = state.selection;
    const chosen = main.empty ? (state.wordAt(main.head) ?? main) : main;
    const changes = [];
    const last = state.doc.lineAt(chosen.to).number;
    for (let number = state.doc.lineAt(chosen.from).number; number <= last; number++) {
      const line = state.doc.line(number);
      const { kind, content } = sortLine(line.text);
      let start = Math.max(chosen.from - line.from, content);
      let end = Math.min(chosen.to - line.from, line.length);
      // The stars must touch the words.
      while (start < end && /[\s*]/.test(line.text.charAt(start))) start++;
      while (start < end && /[\s*]/.test(line.text.charAt(end - 1))) end--;
      if (!["prose", "choice", "blank"].includes(kind) || (start >= end && !main.empty)) continue;
      const around = Math.min(
        /\**$/.exec(line.text.slice(Math.max(start - 3, 0), start))?.[0].length ?? 0,
        /^\**/.exec(line.text.slice(end))?.[0].length ?? 0,
      );
      const [from, to, insert] = [line.from + start, line.from + end, "*".repeat(count)];
      if (around === count || around === 3) {
        changes.push({ from: from - count, to: from }, { from: to, to: to + count });
      } else changes.push({ from, insert }, { from: to, insert });
    }
    const set = state.changes(changes);
    const isBetween = chosen.empty && set.newLength > set.length;
    const selection = isBetween
      ? EditorSelection.cursor(main.head + count)
      : EditorSelection.range(set.mapPos(chosen.from, 1), set.mapPos(chosen.to, -1));
    view.dispatch({ changes: set, selection, userEvent: "input.format" });
    return true;
  };
}

export const sceneBreak: Command = (view) => {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const margin = marginOf(line.text);
  const insert = `${line.text.trim() ? `\n${margin}` : ""}* * *\n${margin}`;
  const selection = { anchor: line.to + insert.length };
  view.dispatch({ changes: { from: line.to, insert }, selection, scrollIntoView: true });
  return true;
};

export function toHeading(step: 1 | -1): Command {
  return (view) => {
    const { doc, selection } = view.state;
    let number = doc.lineAt(selection.main.head).number + step;
    for (; number >= 1 && number <= doc.lines; number += step) {
      const { text, to } = doc.line(number);
      if (isHeading(text)) {
        const effects = EditorView.scrollIntoView(to, { y: "start", yMargin: 60 });
        view.dispatch({ selection: { anchor: to }, effects });
        break;
      }
    }
    return true;
  };
}
