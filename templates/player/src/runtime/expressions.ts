// The value of an expression. A condition is 1 or 0.

import { Fault } from "./errors";
import type { Expression, Operator } from "./format";
import { LARGEST_INTEGER } from "./limits";
import { isTicked, last, type State } from "./state";

const OPERATORS: Record<Operator, (left: number, right: number) => number | boolean> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.floor(left / right),
  min: Math.min,
  max: Math.max,
  "=": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

function operate(operator: Operator, left: number, right: number): number {
  if (operator === "/" && right === 0) throw new Fault("division-by-zero");
  const result = Number(OPERATORS[operator](left, right));
  if (Math.abs(result) > LARGEST_INTEGER) throw new Fault("number-too-large");
  // Integers have no -0.
  return result === 0 ? 0 : result;
}

export function evaluate(
  expression: Expression,
  state: State,
  roll: (sides: number) => number,
): number {
  if (typeof expression === "number") return expression;
  const value = (part: Expression) => evaluate(part, state, roll);
  const frame = last(state.frames);
  switch (expression[0]) {
    case "get":
      return state.values.get(expression[1]) ?? 0;
    case "start":
      return state.starts.get(expression[1]) ?? 0;
    case "local":
      return frame?.locals.get(expression[1]) ?? 0;
    case "ticked":
      return Number(frame !== undefined && isTicked(state, frame.paragraph.id, expression[1]));
    case "dice": {
      let sum = 0;
      for (let die = 0; die < expression[1]; die++) sum += roll(expression[2]);
      return sum;
    }
    case "not":
      return Number(!value(expression[1]));
    case "and":
    case "or": {
      const [operator, ...parts] = expression;
      return Number(operator === "and" ? parts.every(value) : parts.some(value));
    }
    default:
      return operate(expression[0], value(expression[1]), value(expression[2]));
  }
}
