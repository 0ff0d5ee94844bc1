// Two texts, with the words that differ marked.

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { say } from "../core/wording";
import { type Hunk, lineHunks, wordHunks } from "../documents/diff";

const PLACES_AT_ONCE = 60;
const LONGEST_SHOWN = 20_000;
const CONTEXT = 120;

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

/** What would happen to `now` if it became `then`, a place at a time. */
export function Differences({ now, then }: { now: string; then: string }) {
  const hunks = useMemo(() => lineHunks(now, then), [now, then]);
  const [shown, setShown] = useState(PLACES_AT_ONCE);
  if (hunks.length === 0) return <p class="empty">{say("documents.no-difference")}</p>;
  let line = 1;
  return (
    <>
      {hunks.slice(0, shown).map(({ from, to, insert }, index) => {
        line += now.slice(hunks[index - 1]?.from ?? 0, from).split("\n").length - 1;
        const start = Math.max(from - CONTEXT, hunks[index - 1]?.to ?? 0);
        const lead = now.slice(start, from).replace(start ? /^.*\n+/ : /^\n+/, "");
        return (
          <section key={from} class="difference">
            <h3>{say("documents.line", { line })}</h3>
            <p class="manuscript">
              <span class="quiet">{lead}</span>
              <Marked text={insert} other={now.slice(from, to)} showsOther />
            </p>
          </section>
        );
      })}
      {hunks.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + PLACES_AT_ONCE)}>
          {say("documents.more-places", { count: hunks.length - shown })}
        </button>
      )}
    </>
  );
}
