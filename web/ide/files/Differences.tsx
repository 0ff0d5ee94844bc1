// The places in which two versions of a file differ.

import { useMemo, useState } from "preact/hooks";
import { say } from "../core/wording";
import { lineHunks } from "../documents/diff";
import { Marked } from "../documents/Marked";

const PLACES_AT_ONCE = 60;
const CONTEXT = 120;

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
