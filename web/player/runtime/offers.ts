// What the machine is waiting for.

import type { Cell, Value } from "./format";

/** The key of the choice that drops the others. */
export const READ_ON = "read on";
/** The keys of the two choices at a pause. */
export const GO_ON = "go on";
export const SETTLE = "settle";

export interface Choice {
  key: string;
  text: string;
  /** Its guards in words, or nothing. */
  note: string;
  inline: boolean;
  position: number;
  /** Where on the board's map it is offered, and what is drawn there. */
  cell: Cell | null;
  mark: string;
}

export interface DiceWanted {
  dice: number;
  sides: number;
  /** The variable whose start value they are for. */
  variable: string | null;
}

export type Offer =
  /** Play is running, has ended, or has stopped at a fault. */
  | { kind: "nothing" }
  /** `secrets` are the paragraphs whose numbers may be typed. */
  | { kind: "choices"; choices: Choice[]; closed: Choice[]; secrets: string[] }
  /** A rule's. `answers` are what its choices stand for. */
  | { kind: "question"; choices: Choice[]; answers: Value[] }
  /** The least and the most that may be typed in answer to a rule's question. */
  | { kind: "number"; range: [number, number] }
  | { kind: "pause"; choices: [goOn: Choice, settle: Choice] }
  | { kind: "dice"; wanted: DiceWanted };

export const NOTHING: Offer = { kind: "nothing" };

export function choicesOf(offer: Offer): readonly Choice[] {
  return "choices" in offer ? offer.choices : [];
}

export function plainChoice(key: string, text: string, position: number): Choice {
  return { key, text, note: "", inline: false, position, cell: null, mark: "" };
}
