// What the interpreter must know of an operation without doing it. A test holds the table to
// turnto/bundle/operations.py.

import type { Op, Operation, OperationOf } from "./format";

export type Trait =
  /** It only shows something, and so may stand on a page. */
  | "shows"
  /** It gives a variable a value. */
  | "sets"
  /** It may start a routine, as a change does its reactions. */
  | "calls"
  /** It names positions in its own code. */
  | "jumps"
  /** It waits for the next offer. */
  | "option"
  /** A save names it by its key. */
  | "keyed"
  /** Doing it again changes nothing but locals, unless its expressions roll dice. */
  | "repeatable";

export const TRAITS = {
  text: ["shows", "repeatable"],
  row: ["shows"],
  picture: ["shows"],
  map: ["shows"],
  break: ["shows"],
  start: [],
  started: [],
  set: ["sets", "calls"],
  "set-named": ["sets", "calls"],
  "set-start": [],
  let: ["repeatable"],
  tick: [],
  if: ["jumps", "repeatable"],
  skip: ["jumps", "repeatable"],
  roll: ["jumps"],
  choice: ["jumps", "option", "keyed"],
  secret: ["option", "keyed"],
  offer: ["keyed"],
  again: [],
  goto: [],
  "goto-named": [],
  detour: ["keyed"],
  return: [],
  end: [],
  call: ["calls"],
  leave: ["repeatable"],
  ask: [],
  "ask-number": [],
  pause: [],
  cue: [],
  reject: ["repeatable"],
} as const satisfies Record<Op, readonly Trait[]>;

/** Code that takes `OperationWith` a trait must handle every operation that the table gives it. */
export type OpWith<T extends Trait> = {
  [Each in keyof typeof TRAITS]: T extends (typeof TRAITS)[Each][number] ? Each : never;
}[keyof typeof TRAITS];
export type OperationWith<T extends Trait> = OperationOf<OpWith<T>>;

export function has<T extends Trait>(
  operation: Operation | undefined,
  trait: T,
): operation is OperationWith<T> {
  const table: Record<string, readonly Trait[]> = TRAITS;
  return table[operation?.op ?? ""]?.includes(trait) ?? false;
}

export function opsWith<T extends Trait>(trait: T): OpWith<T>[] {
  const rows: [string, readonly Trait[]][] = Object.entries(TRAITS);
  return rows.flatMap(([op, traits]) => (traits.includes(trait) ? [op as OpWith<T>] : []));
}
