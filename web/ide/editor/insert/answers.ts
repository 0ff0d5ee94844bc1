// What a form holds, and what the server offers to fill it with.

import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";

export type FormName =
  | "paragraph"
  | "page"
  | "choice"
  | "link"
  | "mechanic"
  | "guards"
  | "jump"
  | "ending"
  | "change"
  | "condition"
  | "declaration"
  | "roll"
  | "fight"
  | "command"
  | "picture"
  | "table"
  | "secret"
  | "group"
  | "hero"
  | "rules";

export interface Parameter {
  key: string;
  name: string;
  /** Plainer words for its name, if there are any. */
  label: string;
  kind: string;
  /** The key of the rules' own kind that it takes. */
  group: string | null;
  /** What a new name is at first, if that is not an item. */
  newKind: string;
  words: string[];
  isNeeded: boolean;
  usual: string;
  example: string;
}

export interface Command {
  key: string;
  name: string;
  kind: "rule" | "data" | "kind";
  isCounted: boolean;
  about: string;
  parameters: Parameter[];
  outcomes: { key: string; label: string; isOptional: boolean; needs: string[] }[];
  /** Where a story may put lines of its own within the rule. */
  blocks: { key: string; label: string }[];
  tableWords: string[] | null;
}

export interface FormOptions {
  paragraphs: { name: string; detail: string }[];
  names: {
    name: string;
    kind: string;
    label: string;
    isCounted: boolean;
    isFixed: boolean;
    hasOffset?: boolean;
  }[];
  commands: Command[];
  /** The built-in rule systems, if the book has no rules yet. */
  systems: string[];
  /** Of the rules that are called above the cursor. */
  outcomes: { name: string; detail: string }[];
  /** For a command in a sentence: what its words suggest, or what is written there already. */
  first?: Fields;
  isEdited?: boolean;
}

export const FormOptionsContext = createContext<FormOptions>({
  paragraphs: [],
  names: [],
  commands: [],
  systems: [],
  outcomes: [],
});

export type Fields = Record<string, unknown>;
type Step = string | number;

/** One part of a form's JSON. Reading it in a component redraws that component when it changes. */
export class Answers {
  constructor(
    readonly whole: Signal<Fields> = signal({}),
    private readonly path: Step[] = [],
  ) {}

  text(field: string): string {
    return String(this.get(field) ?? "");
  }

  isOn(field: string): boolean {
    return this.get(field) === true;
  }

  part(...steps: Step[]): Answers {
    return new Answers(this.whole, [...this.path, ...steps]);
  }

  parts(field: string): Answers[] {
    return this.list(field).map((_, index) => this.part(field, index));
  }

  set(field: string, value: unknown): void {
    const copy = structuredClone(this.whole.peek());
    let holder = copy;
    for (const step of this.path) {
      holder[step] ??= {};
      holder = holder[step] as Fields;
    }
    holder[field] = value;
    this.whole.value = copy;
  }

  add(field: string): void {
    this.set(field, [...this.list(field), {}]);
  }

  remove(field: string, index: number): void {
    this.set(field, this.list(field).toSpliced(index, 1));
  }

  private list(field: string): Fields[] {
    return (this.get(field) ?? []) as Fields[];
  }

  private get(field: string): unknown {
    const within = (holder: unknown, step: Step) => (holder as Fields | undefined)?.[step];
    return [...this.path, field].reduce(within, this.whole.value);
  }
}

export interface FormProps {
  answers: Answers;
  /** Of each outcome or row, as last previewed. */
  scores: string[];
}
