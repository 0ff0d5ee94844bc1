// Suggestions while code is typed. Prose gets none, and Enter takes none that was not picked.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Command } from "@codemirror/view";
import { overview, type Place } from "../core/book";
import { ask } from "../documents/ask";
import { highlightConfig } from "./highlighting";
import { ARROW, joinedAt, listStart, sortLine } from "./lines";
import { typedAtEnd } from "./marks";
import { cursorAt } from "./view";

const TARGET = /[-/\p{L}\p{M}\p{N}_]*$/u;
const BEFORE_A_TARGET = new RegExp(String.raw`${ARROW}\s*$`);
const CODE = ["command", "outcome", "guards"];
const IN_BRACES = /\{[^}]*$/;
const LONGEST_CODE = 600;

interface Offered {
  place: Place;
  options: { text: string; kind: string; detail: string }[];
}

/** From the overview, because reading a long book again would take longer than typing the name. */
function paragraphs(path: string, from: number): CompletionResult {
  const all = overview.peek().paragraphs;
  const home = `${path.split("/")[0]}/`;
  const options = all.map(({ name, title, opening }) => ({
    label: name.startsWith(home) ? name.slice(home.length) : name,
    detail: title ?? opening,
  }));
  return { from, options, validFor: new RegExp(`^${TARGET.source}`, "u") };
}

async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const { grammar } = state.facet(highlightConfig);
  const [line, at] = [state.doc.lineAt(pos), cursorAt(pos)];
  const { first, text } = joinedAt(state.doc, line);
  const before = text.slice(0, pos - first.from).slice(-LONGEST_CODE);
  const typed = TARGET.exec(before)?.[0] ?? "";
  const { kind } = sortLine(text);
  if (kind === "comment" || (grammar !== "story" && grammar !== "rules")) return null;
  if (grammar === "story") {
    const part = typedAtEnd(before);
    const hasArrow = BEFORE_A_TARGET.test(before.slice(0, before.length - typed.length));
    if (part === "link" || (hasArrow && (part || kind !== "prose"))) {
      return paragraphs(at.path, pos - typed.length);
    }
    const isCode = [kind, part].some((each) => CODE.includes(each ?? ""));
    const isListed = at.column >= (listStart(state.doc, line) ?? Number.POSITIVE_INFINITY);
    if (!isCode && !isListed && !IN_BRACES.test(before)) return null;
  }
  if (!explicit && !/\p{L}$|(?:^|[\s([])[!?] $/u.test(before)) return null;
  const calling = new AbortController();
  context.addEventListener("abort", () => calling.abort());
  const offered = await ask<Offered>("completions", at, calling.signal).catch(() => null);
  return (
    offered && {
      from: line.from + offered.place.start,
      options: offered.options.map(({ text, detail }) => ({
        label: text.replace(/ = $/, ""),
        apply: text,
        detail,
      })),
      validFor: /^[\p{L}\p{M}\p{N}_]*$/u,
    }
  );
}

export const completion = autocompletion({
  override: [suggest],
  selectOnOpen: false,
  icons: false,
  interactionDelay: 0,
  maxRenderedOptions: 50,
});

/** The one that is picked, or else the first. */
export const takeSuggestion: Command = (view) =>
  (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) &&
  acceptCompletion(view);
