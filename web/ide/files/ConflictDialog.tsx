// The same lines were changed here and elsewhere. The author chooses, for each place or for all.

import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { useAttempt } from "../core/useAttempt";
import { say } from "../core/wording";
import type { DiskConflict } from "../documents/disk";
import type { Doc } from "../documents/doc";
import { Marked } from "../documents/Marked";
import { type Choice, conflictsIn, joined, merge } from "../documents/merge";

const CHOICES: Choice[] = ["mine", "theirs", "both"];
const SIDES = ["mine", "theirs"] as const;
const MOST_SHOWN = 100;

interface Props {
  doc: Doc;
  conflict: DiskConflict;
  onClose(): void;
}

export function ConflictDialog({ doc, conflict, onClose }: Props) {
  const { base, text } = doc;
  const pieces = useMemo(
    () => merge(base.toString(), text.toString(), conflict.theirs),
    [base, text, conflict],
  );
  const collisions = conflictsIn(pieces);
  const [chosen, setChosen] = useState<Record<number, Choice>>({});
  const { attempt, isBusy, failure } = useAttempt();
  const isMixed = Object.keys(chosen).length > 0;
  const settle = (others: Choice) =>
    attempt(async () => {
      const choices = collisions.map((_, index) => chosen[index] ?? others);
      await doc.settle(conflict, (mine) =>
        joined(merge(base.toString(), mine, conflict.theirs), choices),
      );
      onClose();
    });
  const isAllChosen = isMixed && collisions.every((_, index) => index in chosen);
  return (
    <Dialog
      title={say("documents.two-versions", { path: doc.path })}
      class="wide"
      onClose={onClose}
    >
      <p>{say("documents.collisions", { count: collisions.length })}</p>
      <div class="collisions">
        {collisions.slice(0, MOST_SHOWN).map((collision, index) => (
          <section key={index} class="collision">
            {SIDES.map((side) => (
              <div key={side} data-side={side}>
                <h3>{say(`documents.side-${side}`)}</h3>
                <p class="manuscript">
                  <Marked
                    text={collision[side]}
                    other={collision[side === "mine" ? "theirs" : "mine"]}
                  />
                  {!collision[side] && <i class="quiet">{say("documents.lines-deleted")}</i>}
                </p>
              </div>
            ))}
            {collisions.length > 1 && (
              <fieldset aria-label={say("documents.place", { number: index + 1 })}>
                {CHOICES.map((choice) => (
                  <label key={choice}>
                    <input
                      type="radio"
                      name={`collision-${index}`}
                      checked={chosen[index] === choice}
                      onChange={() => setChosen({ ...chosen, [index]: choice })}
                    />
                    {say(`documents.choice-${choice}`)}
                  </label>
                ))}
              </fieldset>
            )}
          </section>
        ))}
      </div>
      {failure}
      <div class="actions">
        <span class="quiet actions-note">
          {say(isMixed && !isAllChosen ? "documents.for-the-rest" : "documents.both-are-kept")}
        </span>
        {(isAllChosen ? (["both"] as const) : CHOICES).map((choice) => (
          <button
            key={choice}
            type="button"
            class={isAllChosen ? "button primary" : "button"}
            disabled={isBusy}
            onClick={() => settle(choice)}
          >
            {say(isAllChosen ? "documents.keep-chosen" : `documents.keep-${choice}`)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
