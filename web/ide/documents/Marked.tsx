// A text, with the words that differ from another marked.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type Hunk, wordHunks } from "./diff";

const LONGEST_SHOWN = 20_000;

/** Words changed side by side read better as one phrase. */
function phrases(before: string, after: string): Hunk[] {
  const found: Hunk[] = [];
  for (const hunk of wordHunks(before, after)) {
    const last = found.at(-1);
    const between = last && before.slice(last.to, hunk.from);
    if (last && between === " ") {
      last.insert += between + hunk.insert;
      last.to = hunk.to;
    } else found.push(hunk);
  }
  return found;
}

const shortened = (text: string) =>
  text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;

/** `text`, with what `other` lacks marked. With `showsOther`, what only that has is struck out. */
export function Marked(props: { text: string; other: string; showsOther?: boolean }) {
  const [text, other] = [shortened(props.text), shortened(props.other)];
  const parts: ComponentChildren[] = [];
  let at = 0;
  for (const { from, to, insert } of useMemo(() => phrases(other, text), [other, text])) {
    parts.push(other.slice(at, from));
    if (props.showsOther && to > from) parts.push(<del>{other.slice(from, to)}</del>);
    if (insert) parts.push(<ins>{insert}</ins>);
    at = to;
  }
  return <>{[...parts, other.slice(at)]}</>;
}
