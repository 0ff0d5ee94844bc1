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

export interface Offer {
  choices: Choice[];
  closed: Choice[];
  /** The paragraphs whose numbers may be typed. */
  secrets: string[];
  dice: DiceWanted | null;
  /** The least and the most that may be typed in answer to a rule's question. */
  number: [number, number] | null;
  /** What each choice stands for, if they answer a rule's question. */
  answers: Value[];
}

export function newOffer(parts: Partial<Offer> = {}): Offer {
  return { choices: [], closed: [], secrets: [], dice: null, number: null, answers: [], ...parts };
}

export function plainChoice(key: string, text: string, position: number): Choice {
  return { key, text, note: "", inline: false, position, cell: null, mark: "" };
}
