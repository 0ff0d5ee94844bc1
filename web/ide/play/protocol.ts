// What passes between the pane and the player in its frame.

import type { Bundle, Kind } from "../../player/runtime/format";
import type { Place } from "../core/book";

export interface Finding {
  text: string;
  /** None in the built-in rules. */
  place: Place | null;
}

/** The book as it stood after one edit. */
export interface Edition {
  bundle: Bundle;
  skeleton: string;
  phrases: Record<string, string>;
  /** A `reject` whose text is `stopMark` and a number stands for the one at that position. */
  stops: Finding[];
  stopMark: string;
  /** In the id of a paragraph that holds nothing but such a `reject`. */
  standInMark: string;
  leftOut: Finding[];
  deadEnds: [paragraph: string, Finding][];
  /** Where each stat is declared, by its name. */
  stats: [string, Place][];
  /** The author's own files: as the bundle names each, and as the window does. */
  files: [string, string][];
}

/** A walk or a walkthrough. A move is `2` for a choice, `@137` for a number, or `gold=5`. */
export interface Script {
  choose: string[];
  dice: number[];
  seed?: number;
  book?: string | null;
  start?: string | null;
  given?: [string, number][];
}

/** The play as the server takes it, to write a walk. */
export interface Played {
  book?: string;
  start?: string;
  given: [string, number][];
  dice: number[];
  moves: { kind: string; key: string; value: number; dice: number[] }[];
}

export type HaltReason =
  | ("gone" | "closed" | "elsewhere" | "ended" | "fault")
  | ("no-secret" | "no-amount" | "wants-dice" | "start-gone");

/** Why the replay went no further. */
export interface Halt {
  why: HaltReason;
  /** The words of the move that could not be made, and the name of the paragraph that had it. */
  words: string;
  from: string;
  /** The id and the name of the paragraph where the play now stands. */
  at: string;
  name: string;
}

export interface SheetRow {
  id: string;
  label: string;
  kind: Kind;
  /** The rules' own kind that it is of. */
  group?: string;
  isDerived: boolean;
  isGiven: boolean;
  /** On entering the first paragraph. */
  first: number;
  now: number;
}

export interface Status {
  /** How many moves have been made, and how many are remembered. */
  made: number;
  known: number;
  halt: Halt | null;
  /** The name of the paragraph that the author chose to begin in. */
  start: string | null;
  path: string[];
  /** The last paragraph's name, without its book. */
  paragraph: string;
  sheet: SheetRow[];
  /** Not after an ending, nor between the blows of a fight. */
  canAmend: boolean;
}

/** The pane, as the frame sees it. */
export interface Host {
  changed(status: Status): void;
  reveal(place: Place): void;
  revealParagraph(key: string): void;
  say(key: string, values?: Record<string, string | number>): string;
  failed(error: unknown): void;
}

/** The frame, as the pane sees it. None of these takes the focus. */
export interface Playback {
  show(edition: Edition): void;
  /** From the book's own start if there is no paragraph. */
  beginAt(paragraph?: string): void;
  restart(withNewDice: boolean): void;
  goTo(move: number): void;
  follow(script: Script): void;
  /** With no value, the book's own stands again. */
  give(variable: string, value?: number): void;
  amend(variable: string, value: number): void;
  played(): Played;
}

export interface FrameWindow extends Window {
  openPlayback?(host: Host, edition: Edition): Playback;
}
