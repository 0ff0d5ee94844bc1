// The shapes of a bundle, its events and a save. docs/developers/bundle.md gives their meaning.

export type Value = number | string | null | Value[] | Fields;
export type Fields = { readonly [key: string]: Value };

export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "min" | "max" | "<" | "<=" | ">" | ">=";
export type FunctionName =
  | ("=" | "!=" | "not" | "dice" | "throw" | "join" | "chapter" | "distances" | "cells")
  | ("list" | "at" | "put" | "size" | "append" | "without" | "range" | "fill" | "find");

export type Expression =
  | number
  | null
  | ["get" | "start" | "local" | "ticked" | "text" | "name" | "paragraph" | "names", string]
  | ["record", ...(string | Expression)[]]
  | ["and" | "or", ...Expression[]]
  | ["if", Expression, Expression, Expression]
  | ["call", string, ...Expression[]]
  | [Arithmetic | FunctionName, ...Expression[]];

export type Ending = "victory" | "death" | "end";
export type Kind = "codeword" | "flag" | "item" | "counter" | "stat" | "memory";
export type Style = "prose" | "instruction" | "log";

export interface StyledRun {
  text?: string;
  value?: Expression;
  em?: boolean;
  strong?: boolean;
  choice?: string;
  mark?: number;
  paragraph?: string;
}

export type Run = string | StyledRun;

export interface Variable {
  id: string;
  name: string;
  kind: Kind;
  label: string;
  start: Expression;
  min: Expression;
  max?: Expression;
  attributes?: Fields;
  group?: string;
  section?: string;
  forms?: string[];
  hidden?: boolean;
  formula?: string;
  reactions?: string[];
}

export interface Outcome {
  label: string;
  scores: [number | null, number | null][];
  next: number;
}

export type PageOperation =
  | { op: "text"; text: Run[]; style?: Style }
  | { op: "row"; cells: Run[][]; head?: boolean }
  | { op: "picture"; picture: string; caption: string }
  | { op: "map"; grid: Expression; legend: Expression; pieces: Expression }
  | { op: "break" };

export interface ChoiceOperation {
  op: "choice";
  key: string;
  text: Run[];
  next: number;
  condition?: Expression;
  note?: Run[];
  repeat?: boolean;
  inline?: boolean;
  quiet?: boolean;
}

export type Operation = { line?: number; mark?: number } & (
  | PageOperation
  | ChoiceOperation
  | { op: "set"; variable: string; value: Expression }
  | { op: "let"; local: string; value: Expression }
  | { op: "tick"; box: string }
  | { op: "if"; condition: Expression; else: number }
  | { op: "skip"; next: number }
  | { op: "roll"; value: Expression; outcomes: Outcome[]; else: number }
  | { op: "secret"; key: string; to: string; condition?: Expression }
  | { op: "offer"; key: string; readOn?: string }
  | { op: "again" }
  | { op: "goto"; to: string }
  | { op: "detour"; key: string; to: string }
  | { op: "return" }
  | { op: "end"; ending: Ending }
  | { op: "set-named"; name: Expression; value: Expression }
  | { op: "set-start"; variable: string; value: Expression }
  | { op: "goto-named"; value: Expression }
  | { op: "call"; routine: string; arguments?: Expression[]; into?: string }
  | { op: "leave"; value?: Expression }
  | { op: "ask"; options: Expression; into: string }
  | { op: "ask-number"; low: Expression; high: Expression; into: string }
  | { op: "pause"; goOn: string; settle: string }
  | { op: "cue"; text: Run[] }
  | { op: "reject"; text: Run[] }
  // No bundle has these two: the machine begins a game with them.
  | { op: "start"; variable: string; value: Expression }
  | { op: "started"; chapter?: string }
);

export type Op = Operation["op"];
export type OperationOf<Some extends Op> = Extract<Operation, { op: Some }>;

export interface Routine {
  id: string;
  file: string;
  line: number;
  parameters: string[];
  code: Operation[];
}

export interface Page {
  title: string;
  file: string;
  code: PageOperation[];
}

export interface Chapter {
  id: string;
  pages: Page[];
}

export interface Volume {
  id: string;
  title: string;
  start?: string;
  front?: string;
  back?: string;
  entry?: boolean;
  planned?: boolean;
  starts?: Record<string, Expression>;
  hero?: string;
}

export interface Paragraph {
  id: string;
  name: string;
  number: number;
  book: string;
  title?: string;
  chapter?: string;
  file: string;
  line: number;
  boxes?: string[];
  code: Operation[];
}

export interface Bundle {
  id: string;
  title: string;
  author?: string;
  language: string;
  variables: Variable[];
  books: [Volume, ...Volume[]];
  chapters: Chapter[];
  paragraphs: Paragraph[];
  pictures: Record<string, string>;
  routines?: Routine[];
  startOrder?: string[];
  onStart?: string[];
  sheet?: { title: string; routine: string }[];
  board?: string;
  manual?: Page[];
  sheetTitle?: string;
  askWhoRolls?: boolean;
}

export interface Die {
  sides: number;
  value: number;
}

export interface Cell {
  x: number;
  y: number;
}

/** What a cell of a map holds. */
export type Ground = number | string | null;

export interface Terrain {
  key: Value;
  label: string;
  sign: string;
  colour: string;
  texture: string;
}

export interface Piece extends Cell {
  size: number;
  sign: string;
  label: string;
  note: string;
  colour: string;
  badge: string;
  now: number | null;
  most: number | null;
  chosen: boolean;
}

export type GameEvent =
  | { type: "picked"; text: string }
  | { type: "page"; title: string }
  | { type: "enter"; paragraph: string; returning: boolean }
  | { type: "text"; style: Style; text: Run[]; mark?: number }
  | { type: "row"; cells: Run[][]; head: boolean }
  | { type: "picture"; picture: string; caption: string }
  | { type: "map"; rows: Ground[][]; legend: Terrain[]; pieces: Piece[] }
  | { type: "break" }
  | { type: "end"; ending: Ending }
  | { type: "mechanic"; mark: number }
  | { type: "roll"; dice: Die[]; total: number; variable?: string; mark?: number }
  | { type: "change"; variable: string; from: number; to: number; mark?: number };

export type EventType = GameEvent["type"];
export type EventOf<Type extends EventType> = Extract<GameEvent, { type: Type }>;

export const SAVE_FORMAT = "turnto-save";
export const SAVE_VERSION = 2;

export interface SavedBox {
  key: string;
  ticked: boolean;
}

export interface SavedVisit {
  locals: Fields;
  spent: string[];
  menus: { offer: string; waiting: string[] }[];
}

export interface SavedFrame extends SavedVisit {
  paragraph: string;
  after: string | null;
  keys?: Record<string, string[]>;
}

export interface SavedSheet {
  values: Fields;
  starts: Fields;
  boxes: Record<string, SavedBox[]>;
  chapters: string[];
}

export interface Place {
  block: string | null;
  step: string;
  index: number;
  of: number;
}

export type SavedCall = {
  routine: string;
  shape: number;
  position: number;
  locals: Fields;
  into: string | null;
};

export type Waits = "move" | "pause" | "dice";

export interface SavedNow extends SavedSheet, SavedVisit {
  derived: Record<string, number>;
  at: Place | null;
  waiting: string[];
  arguments: number[];
  calls: SavedCall[] | null;
  waits: Waits;
  ending: Ending | null;
  ahead: number;
}

export interface ParagraphMarks {
  words?: number;
  boxes?: number;
}

export interface SavedStates extends SavedSheet {
  format: string;
  version: number;
  book: { id: string; title: string };
  frames: SavedFrame[];
  // Version 1 has none of these three.
  now?: SavedNow;
  labels?: Record<string, string>;
  paragraphs?: Record<string, ParagraphMarks & { number: number }>;
}

export interface Save extends SavedStates {
  path: string[];
  moves: string[];
  dice: number[];
  seed: number;
  drawn: number;
  begun?: boolean;
  realDice?: boolean;
}

export function plainText(text: Run[]): string {
  return text.map((run) => (typeof run === "string" ? run : (run.text ?? ""))).join("");
}
