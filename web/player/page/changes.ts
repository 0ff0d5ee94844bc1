// A change to the character sheet, as the transcript shows it and as it is read aloud.

import type { EventOf, Variable } from "../runtime/format";
import { ariaHidden, make, numeral, screenReaderOnly } from "./dom";
import type { Wording } from "./wording";

type Change = EventOf<"change">;

function subject({ kind, label }: Variable, { from, to }: Change): string {
  if (kind === "stat") return `${label}: ${numeral(from)} → ${numeral(to)}`;
  if (kind === "counter") return `${label} (${numeral(to)})`;
  const count = Math.abs(to - from);
  return count > 1 ? `${label} × ${count}` : label;
}

const isScore = ({ kind }: Variable) => kind === "stat" || kind === "counter";

export function changeInWords(variable: Variable, change: Change, wording: Wording): string {
  const name = subject(variable, change);
  if (isScore(variable)) return name;
  const phrase = change.to > change.from ? "gained" : "lost";
  return wording.say(variable.kind === "codeword" ? `codeword-${phrase}` : phrase, { name });
}

export function changeNote(variable: Variable, change: Change, wording: Wording): HTMLElement {
  const [sign, direction] = change.to > change.from ? ["+ ", "up"] : ["− ", "down"];
  const seen = make("span.seen", !isScore(variable) && sign, subject(variable, change));
  const heard = screenReaderOnly(`${changeInWords(variable, change, wording)}. `);
  return make(`span.change.${direction}`, ariaHidden(seen), heard);
}
