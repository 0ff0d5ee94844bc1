// Dice as they fell.

import type { Die, EventOf } from "../runtime/format";
import { ariaHidden, make, numeral, screenReaderOnly } from "./dom";
import type { Wording } from "./wording";

/** The cells of a three by three grid that hold a pip, for each score. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function face({ sides, value }: Die): HTMLElement {
  if (sides !== 6) return make("span.die.numbered", String(value));
  const cells = Array.from({ length: 9 }, (_, cell) =>
    make(PIPS[value]?.includes(String(cell)) ? "span.pip" : "span"),
  );
  return make("span.die.pipped", ...cells);
}

export function rollInWords(roll: EventOf<"roll">, wording: Wording): string {
  const dice = roll.dice.map((die) => die.value).join(", ");
  return wording.say("rolled", { dice, total: numeral(roll.total) });
}

/** `label` names the stat whose start value this is. */
export function rollLine(roll: EventOf<"roll">, wording: Wording, label?: string): HTMLElement {
  const sum = roll.dice.reduce((total, die) => total + die.value, 0);
  // The event has only dice and a total, so "=" is true only where nothing else went into it.
  const sign = sum === roll.total ? "=" : wording.say("total");
  const seen = make(
    "span.thrown",
    ...roll.dice.map(face),
    make("span.total", `${sign} `, make("b", numeral(roll.total))),
  );
  const name = label !== undefined && make("span.rolled-for", `${label} `);
  return make("p.roll", name, ariaHidden(seen), screenReaderOnly(rollInWords(roll, wording)));
}
