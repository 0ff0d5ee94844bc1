// A play as the author made it, in terms that outlast an edit of the book.

import type { Cell, Die } from "../../../player/runtime/format";

export interface RecordedDie extends Die {
  /** What it was rolled for, so that a new roll nearby does not take it. */
  purpose: string;
}

/** All that may help to know a choice again. */
export interface RecordedChoice {
  kind: "choice";
  key: string;
  words: string;
  /** The paragraph that it leads to, if any. */
  target?: string;
  cell: Cell | null;
  /** The keys of all the paragraph's choices at the time. */
  among: string[];
}

export type Action =
  | RecordedChoice
  | { kind: "secret"; key: string; value: number; among: string[] }
  | { kind: "amount"; value: number }
  | { kind: "set"; key: string; value: number }
  | { kind: "pause"; settles: boolean }
  | { kind: "dice"; dice: number[]; hurries: boolean };

/** The opening of a play, or a move. */
export interface Segment {
  dice: RecordedDie[];
  isReal: boolean;
  /** Whether it stops at a rule's pauses. A walk's moves do not. */
  isPaced: boolean;
}

export interface Move extends Segment {
  action: Action;
  /** The id and the name of the paragraph that it was made in. */
  at: string;
  from: string;
}

export interface Recording {
  seed: number;
  book?: string;
  start?: string;
  given: Map<string, number>;
  opening: Segment;
  moves: Move[];
  /** How many of the moves the author means to have made. The rest were stepped back over. */
  wanted: number;
  /** Who rolls from here on. */
  isReal: boolean;
}

/** With new dice, and what the author has put on the sheet. */
export function newRecording(before?: Recording): Recording {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  const isReal = before?.isReal ?? false;
  const opening = { dice: [], isReal, isPaced: true };
  return { seed, given: new Map(before?.given), opening, moves: [], wanted: 0, isReal };
}
