// The value of an expression. A condition is 1 or 0.

import { Fault } from "./errors";
import type { Arithmetic, Expression, FunctionName, Value, Variable } from "./format";
import { cellsHolding, distances } from "./grids";
import { LARGEST_INTEGER, LONGEST_VALUE, MOST_DICE, MOST_SIDES } from "./limits";
import { isTicked, last, type State, type Story, topOf } from "./state";
import {
  asList,
  bounded,
  checkedLength,
  field,
  isRecord,
  isTrue,
  listIndex,
  NAME,
  PARAGRAPH,
  recordKey,
  same,
  tagged,
} from "./values";
import { workOf } from "./work";

export interface Context {
  readonly story: Story;
  readonly state: State;
  spend(work: number): void;
  roll(count: number, sides: number): number;
  showRoll(total: Value): void;
  callFunction(name: string, values: Value[]): Value;
}

export function evaluate(expression: Expression, context: Context): Value {
  if (!Array.isArray(expression)) return expression;
  const { state, story } = context;
  const value = (part: Expression) => evaluate(part, context);
  switch (expression[0]) {
    case "get":
      return read(context, expression[1]);
    case "start":
      return orZero(state.starts.get(expression[1]));
    case "local":
      return orZero(topOf(state).locals.get(expression[1]));
    case "ticked":
      return Number(isTicked(state, last(state.frames)?.paragraph.id ?? "", expression[1]));
    case "text":
      return expression[1];
    case "name":
      return { [NAME]: expression[1] };
    case "paragraph":
      return { [PARAGRAPH]: expression[1] };
    case "names":
      return story.namesOf(expression[1]);
    case "record": {
      const [, ...parts] = expression;
      const entry = (key: unknown, at: number) => [key, value(parts[at + 1] as Expression)];
      return Object.fromEntries(parts.flatMap((key, at) => (at % 2 ? [] : [entry(key, at)])));
    }
    case "and":
    case "or": {
      const [operator, ...parts] = expression;
      const holds = (part: Expression) => isTrue(value(part));
      return Number(operator === "and" ? parts.every(holds) : parts.some(holds));
    }
    case "if":
      return value(isTrue(value(expression[1])) ? expression[2] : expression[3]);
    case "call": {
      const [, routine, ...parts] = expression;
      return context.callFunction(routine, parts.map(value));
    }
    // Only what the two tables below must hold is left: any other form is a type error here.
    default: {
      const [name, ...parts] = expression;
      if (!isArithmetic(name)) return apply(name, parts.map(value), context);
      const [left = 0, right = 0] = parts.map((part) => asNumber(value(part), context));
      return operate(name, left, right);
    }
  }
}

function apply(name: FunctionName, operands: Value[], context: Context): Value {
  const made = FUNCTIONS[name](context, ...operands);
  context.spend(workOf(name, operands[0] ?? null, made));
  return made;
}

/** A name counts as its value. */
export function asNumber(value: Value, context: Context): number {
  const number = isName(value) ? read(context, namedVariable(value, context).id) : value;
  if (typeof number !== "number") throw new Fault("not-a-number");
  return number;
}

export function asText(value: Value, context: Context): string {
  if (value === null || typeof value !== "object") return String(value ?? "");
  if (tagged(value, NAME)) return namedVariable(value, context).label;
  const paragraph = context.story.paragraphs.get(tagged(value, PARAGRAPH) ?? "");
  if (!paragraph) throw new Fault("not-a-text");
  return String(paragraph.number);
}

export function namedVariable(value: Value, context: Context): Variable {
  const variable = context.story.variables.get(tagged(value, NAME) ?? "");
  if (!variable) throw new Fault("not-a-name");
  return variable;
}

const isName = (value: Value) => isRecord(value) && field(value, NAME) !== undefined;
const isArithmetic = (name: string): name is Arithmetic => name in ARITHMETIC;
/** Not `?? 0`, since none is a value too. */
const orZero = (value: Value | undefined) => (value === undefined ? 0 : value);

function read(context: Context, name: string): Value {
  const formula = context.story.variables.get(name)?.formula;
  if (formula !== undefined) return context.callFunction(formula, []);
  return orZero(context.state.values.get(name));
}

function operate(operator: Arithmetic, left: number, right: number): number {
  if (right === 0 && (operator === "/" || operator === "%")) throw new Fault("division-by-zero");
  const result = Number(ARITHMETIC[operator](left, right));
  if (Math.abs(result) > LARGEST_INTEGER) throw new Fault("number-too-large");
  // Integers have no -0.
  return result === 0 ? 0 : result;
}

function equal(context: Context, left: Value, right: Value): boolean {
  const mixed = (one: Value, other: Value) => typeof one === "number" && tagged(other, NAME);
  if (mixed(left, right) || mixed(right, left)) {
    return asNumber(left, context) === asNumber(right, context);
  }
  return same(bounded(left), right);
}

function dice(context: Context, howMany: Value, size: Value): number {
  const [count, sides] = [asNumber(howMany, context), asNumber(size, context)];
  const possible = count >= 0 && count <= MOST_DICE && sides >= 1 && sides <= MOST_SIDES;
  if (!possible) throw new Fault("impossible-dice");
  return context.roll(count, sides);
}

function at(context: Context, whole: Value, which: Value): Value {
  if (Array.isArray(whole)) return whole[listIndex(whole, asNumber(which, context))] ?? null;
  if (!isRecord(whole)) throw new Fault("has-no-parts");
  const key = recordKey(which);
  if (!isName(whole)) return field(whole, key) ?? null;
  const variable = namedVariable(whole, context);
  const { id, label, forms = [label, label, label], attributes = {} } = variable;
  if (key === "label" || key === "kind") return variable[key];
  if (key === "forms") return forms;
  if (key === "start") return orZero(context.state.starts.get(id));
  if (key === "min" || key === "max") return evaluate(variable[key] ?? null, context);
  return orZero(field(attributes, key));
}

function put(context: Context, whole: Value, key: Value, value: Value): Value {
  if (Array.isArray(whole)) {
    const index = listIndex(whole, asNumber(key, context));
    return whole.map((each, other) => (other === index ? value : each));
  }
  if (!isRecord(whole) || isName(whole) || field(whole, PARAGRAPH) !== undefined) {
    throw new Fault("has-no-parts");
  }
  return Object.fromEntries([...Object.entries(whole), [recordKey(key), value]]);
}

function join(context: Context, ...parts: Value[]): string {
  const text = parts.map((part) => asText(part, context)).join("");
  // The limit counts characters, and `length` counts some of them twice.
  if (text.length > LONGEST_VALUE) checkedLength([...text].length);
  return text;
}

const ARITHMETIC: Record<Arithmetic, (left: number, right: number) => number | boolean> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => Math.floor(left / right),
  // It has the divisor's sign, to match a division that rounds down.
  "%": (left, right) => ((left % right) + right) % right,
  min: Math.min,
  max: Math.max,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** These take their operands' values. */
const FUNCTIONS: Record<FunctionName, (context: Context, ...values: Value[]) => Value> = {
  "=": (context, left, right) => Number(equal(context, left, right)),
  "!=": (context, left, right) => Number(!equal(context, left, right)),
  not: (_, value) => Number(!isTrue(value)),
  dice,
  throw: (context, total) => {
    context.showRoll(total);
    return total;
  },
  list: (_, ...items) => items,
  at,
  put,
  size: (_, items) => asList(items).length,
  join,
  append: (_, items, value) => {
    checkedLength(asList(items).length + 1);
    return [...asList(items), value];
  },
  without: (context, items, position) => {
    const index = listIndex(asList(items), asNumber(position, context));
    return asList(items).filter((_, other) => other !== index);
  },
  range: (context, first, final) => {
    const low = asNumber(first, context);
    const length = checkedLength(asNumber(final, context) - low + 1);
    return Array.from({ length }, (_, index) => low + index);
  },
  fill: (context, count, value) => new Array(checkedLength(asNumber(count, context))).fill(value),
  chapter: ({ state }) => last(state.frames)?.paragraph.chapter ?? null,
  distances: (_, grid, cells, open) => distances(grid, cells, open),
  cells: (_, grid, values) => cellsHolding(grid, values),
  find: (_, items, value) => {
    bounded(value);
    return asList(items).findIndex((each) => same(value, each)) + 1;
  },
};
