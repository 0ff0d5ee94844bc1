// What a merge would change, and what it asks the author to settle.

import { say } from "../core/wording";
import { Marked } from "../documents/Marked";

export const ANSWERS = ["mine", "theirs", "later"] as const;
export type Answer = (typeof ANSWERS)[number];

export interface Change {
  id: string;
  kind: string;
  /** Its paragraph or page, its place in the source, and whose it is. */
  label: string;
  message: string;
  sent: string;
  returned: string;
  now: string;
  canTake: boolean;
}

export function Landing({ changes }: { changes: Change[] }) {
  return (
    <ul>
      {changes.map(({ id, label, message, sent, returned }) => (
        <li key={id} class="merge-change">
          <h4>{label}</h4>
          {message && <p class="quiet">{message}</p>}
          <p class="manuscript">
            <Marked text={returned} other={sent} showsOther />
          </p>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  matters: Change[];
  answers: Record<string, Answer>;
  onAnswer(which: Change[], answer: Answer): void;
}

export function Matters({ matters, answers, onAnswer }: Props) {
  /** 1, 2 and 3 answer and go on, by the key's place, so any layout will do. */
  function answerByKey(event: KeyboardEvent, matter: Change): void {
    const answer = ANSWERS[Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1];
    if (!answer || event.ctrlKey || event.metaKey || event.altKey) return;
    if (answer === "theirs" && !matter.canTake) return;
    event.preventDefault();
    onAnswer([matter], answer);
    const item = event.currentTarget as HTMLElement;
    const next = item.nextElementSibling;
    const last = item.closest("dialog")?.querySelector<HTMLElement>(".primary");
    (next?.querySelector<HTMLElement>(":checked") ?? last)?.focus();
    next?.scrollIntoView({ block: "nearest" });
  }
  return (
    <ul>
      {matters.map((matter, index) => (
        <li key={matter.id} class="merge-matter" onKeyDown={(event) => answerByKey(event, matter)}>
          <h4>{matter.label}</h4>
          <p>{matter.message}</p>
          <Side side="mine" text={matter.now} sent={matter.sent} />
          <Side side="theirs" text={matter.returned} sent={matter.sent} />
          <fieldset aria-label={matter.label}>
            {ANSWERS.map((answer, key) => (
              <label key={answer}>
                <input
                  type="radio"
                  name={matter.id}
                  autofocus={index === 0 && answer === "later"}
                  checked={(answers[matter.id] ?? "later") === answer}
                  disabled={answer === "theirs" && !matter.canTake}
                  onChange={() => onAnswer([matter], answer)}
                />
                {say(`merge.answer-${answer}`)} <kbd aria-hidden>{key + 1}</kbd>
              </label>
            ))}
          </fieldset>
        </li>
      ))}
    </ul>
  );
}

/** Each side is shown against the text that both began from. */
function Side({ side, text, sent }: { side: "mine" | "theirs"; text: string; sent: string }) {
  return (
    <div data-side={side}>
      <h5>{say(`merge.side-${side}`)}</h5>
      <p class="manuscript">
        <Marked text={text} other={sent} showsOther />
        {!text && !sent && <i class="quiet">{say("merge.absent")}</i>}
      </p>
    </div>
  );
}
