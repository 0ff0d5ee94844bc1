// What the author should know about the play on show: why it stopped, and what it goes without.

import { reveal, revealParagraph } from "../core/navigation";
import { say } from "../core/wording";
import type { Finding } from "./protocol";
import { blockingError, leftOut, status, walkFailure } from "./state";

function Placed({ lead, finding: { text, place } }: { lead: string; finding: Finding }) {
  return (
    <p>
      <b>{lead}</b> {text}{" "}
      {place && (
        <button type="button" class="link" onClick={() => reveal(place)}>
          {say("play.place", { path: place.path, line: place.line + 1 })}
        </button>
      )}
    </p>
  );
}

/** Below the frame, so that the text does not jump as they come and go. */
export function Remarks() {
  const { halt, made = 0, known = 0 } = status.value ?? {};
  const [first] = leftOut.value;
  return (
    <div class="play-remarks" role="status">
      {blockingError.value && (
        <Placed lead={say("play.unplayable")} finding={blockingError.value} />
      )}
      {walkFailure.value && <Placed lead={say("play.walk-fails")} finding={walkFailure.value} />}
      {first && (
        <Placed lead={say("play.left-out", { count: leftOut.value.length })} finding={first} />
      )}
      {halt && (
        <p>
          {say(`play.halt-${halt.why}`, { ...halt })}{" "}
          {halt.at && `${say("play.remembered", { count: known - made })} `}
          {halt.at && (
            <button type="button" class="link" onClick={() => revealParagraph(halt.at)}>
              {say("play.to-source", { name: halt.name })}
            </button>
          )}
        </p>
      )}
    </div>
  );
}
