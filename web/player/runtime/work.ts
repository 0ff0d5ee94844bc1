// What the costly functions count towards `MOST_WORK`. The same as turnto/runtime/work.py.

import type { FunctionName, Value } from "./format";
import { asList } from "./values";

export const DIE = 40;
const COPIED_AT_ONCE = 5;
const CELL_FOUND = 10;

function length(value: Value): number {
  if (Array.isArray(value)) return value.length;
  // `length` counts some characters twice.
  return typeof value === "string" ? [...value].length : Object.keys(value ?? {}).length;
}

const copied = (value: Value) => Math.floor(length(value) / COPIED_AT_ONCE);
const searched = (grid: Value) => length(grid) * length(asList(grid)[0] ?? null);

/** From a function's first operand and its result. */
export function workOf(name: FunctionName, first: Value, made: Value): number {
  switch (name) {
    case "append":
    case "put":
    case "without":
    case "fill":
    case "join":
      return copied(made);
    case "find":
      return copied(first);
    case "range":
      return length(made);
    case "distances":
      return searched(first);
    case "cells":
      return searched(first) + CELL_FOUND * length(made);
    case "=":
    case "!=":
    case "not":
    case "dice":
    case "throw":
    case "chapter":
    case "list":
    case "at":
    case "size":
      return 0;
  }
}
