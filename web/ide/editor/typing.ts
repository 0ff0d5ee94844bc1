// Keys that know the language: Enter, and the scene break.

import { insertNewlineKeepIndent } from "@codemirror/commands";
import type { Command } from "@codemirror/view";
import { closeEmphasis } from "./emphasis";
import { highlightConfig } from "./highlighting";
import { ARROW, type Grammar, marginOf, sortLine, TAB_SIZE } from "./lines";

export const INDENT = " ".repeat(TAB_SIZE);

const LEADS_AWAY = new RegExp(`${ARROW}\\s*[^\\s\\]][^\\]]*$`);
const ENDS_IN_A_LIST = /^[^"«“]*:/;
const STORY_OPENER =
  /^(if|else|once|while|roll|paper|screen|hero|spend|table|если|иначе|однажды|пока|бросок|бумага|экран|герой|распределить|таблица)(\s|$)/i;
const RULES_OPENER =
  /^(rule|function|procedure|view|kind|group|data|block|on|change|first|chapter|choice|if|else|while|for|правило|функция|процедура|показ|вид|группа|данные|блок|при|изменить|сначала|глава|выбор|если|иначе|пока|для)(\s|$)/i;

function opensBlock(text: string, grammar: Grammar): boolean {
  if (grammar !== "story") return grammar === "rules" && RULES_OPENER.test(text.trim());
  const { kind, content } = sortLine(text);
  const takesBlock =
    kind === "choice" ||
    (kind === "outcome" && !text.includes(":")) ||
    (kind === "command" && STORY_OPENER.test(text.slice(content)) && !ENDS_IN_A_LIST.test(text));
  return takesBlock && !LEADS_AWAY.test(text);
}

/** Goes in under a line that takes a block, and comes out again from a line left empty. */
export const newLine: Command = (view) => {
  closeEmphasis(view);
  const { state } = view;
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  if (!empty || head < line.to) return insertNewlineKeepIndent(view);
  const margin = marginOf(line.text);
  const step = margin.includes("\t") ? "\t" : INDENT;
  const isLeftEmpty = margin !== "" && margin === line.text;
  const deeper = opensBlock(line.text, state.facet(highlightConfig).grammar) ? step : "";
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

export const sceneBreak: Command = (view) => {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const margin = marginOf(line.text);
  const insert = `${line.text.trim() ? `\n${margin}` : ""}* * *\n${margin}`;
  const selection = { anchor: line.to + insert.length };
  view.dispatch({ changes: { from: line.to, insert }, selection, scrollIntoView: true });
  return true;
};
