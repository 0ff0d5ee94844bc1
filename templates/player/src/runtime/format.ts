// The shapes of a bundle, its events and a save. docs/bundle.md gives their meaning.

export type Operator = "+" | "-" | "*" | "/" | "min" | "max" | "=" | "!=" | "<" | "<=" | ">" | ">=";

export type Expression =
  | number
  | ["get" | "start" | "local" | "ticked", string]
  | ["dice", number, number]
  | ["not", Expression]
  | ["and" | "or", ...Expression[]]
  | [Operator, Expression, Expression];

export type Ending = "victory" | "death" | "end";
export type Kind = "codeword" | "flag" | "item" | "counter" | "stat";
export type Style = "prose" | "instruction";

export interface StyledRun {
  text?: string;
  value?: Expression;
  em?: boolean;
  strong?: boolean;
  choice?: string;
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
  attributes?: Record<string, number>;
}

export interface Outcome {
  label: string;
  scores: [number | null, number | null][];
  next: number;
}

export type PageOperation =
  | { op: "text"; text: Run[]; style?: Style }
  | { op: "picture"; picture: string; caption: string }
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
}

export type Operation = { line?: number } & (
  | PageOperation
  | ChoiceOperation
  | { op: "set"; variable: string; value: Expression }
  | { op: "let"; local: string; value: Expression }
  | { op: "tick"; box: string }
  | { op: "if"; condition: Expression; else: number }
  | { op: "skip"; next: number }
  | { op: "roll"; value: Expression; outcomes: Outcome[]; else: number }
  | { op: "secret"; key: string; to: string }
  | { op: "offer"; key: string; readOn?: string }
  | { op: "again" }
  | { op: "goto"; to: string }
  | { op: "detour"; key: string; to: string }
  | { op: "return" }
  | { op: "end"; ending: Ending }
);

export interface Chapter {
  id: string;
  pages: { title: string; file: string; code: PageOperation[] }[];
}

export interface Volume {
  id: string;
  title: string;
  start: string;
  front?: string;
  back?: string;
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
}

export interface Die {
  sides: number;
  value: number;
}

export type GameEvent =
  | { type: "picked"; text: string }
  | { type: "page"; title: string }
  | { type: "enter"; paragraph: string; returning: boolean }
  | { type: "text"; style: Style; text: Run[] }
  | { type: "picture"; picture: string; caption: string }
  | { type: "break" }
  | { type: "end"; ending: Ending }
  | { type: "roll"; dice: Die[]; total: number; variable?: string }
  | { type: "change"; variable: string; from: number; to: number };

export type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

export const SAVE_FORMAT = "turnto-save";
export const SAVE_VERSION = 1;

export interface SavedBox {
  key: string;
  ticked: boolean;
}

export interface SavedFrame {
  paragraph: string;
  after: string | null;
  locals: Record<string, number>;
  spent: string[];
  menus: { offer: string; waiting: string[] }[];
}

export interface SavedState {
  format: string;
  version: number;
  book: { id: string; title: string };
  values: Record<string, number>;
  starts: Record<string, number>;
  boxes: Record<string, SavedBox[]>;
  chapters: string[];
  frames: SavedFrame[];
}

export interface Save extends SavedState {
  path: string[];
  moves: string[];
  dice: number[];
  seed: number;
  drawn: number;
}

export function plainText(text: Run[]): string {
  return text.map((run) => (typeof run === "string" ? run : (run.text ?? ""))).join("");
}
