// Takes a waiting call back to where it began to put its question.
//
// The options are then worked out afresh on loading, by the book's present words and numbers, and a
// save need not hold them. On a board they are most of its size.

import { present } from "./errors";
import type { Expression } from "./format";
import { type Code, passed, targets } from "./places";
import type { Call, Story } from "./state";
import { has, type OperationWith } from "./traits";

/** `position` is that of the operation which waits. */
export function rewound(story: Story, call: Call, position: number): Call {
  const { code, parameters } = call.routine;
  const operation = present(code[position]);
  const at = (start: number, keeps = (_: string) => true): Call => ({
    ...call,
    position: start,
    locals: new Map([...call.locals].filter(([name]) => keeps(name))),
  });
  if (operation.op !== "ask") return at(position - Number(hasLeadIn(code, position)));
  if (!isInLoop(code, position) && canRepeat(story, code.slice(0, position))) {
    return at(0, (name) => parameters.includes(name));
  }
  const gathering = code.slice(optionsStart(code, position, operation.options), position);
  if (!canRepeat(story, gathering)) return at(position);
  // The compiler's own locals are always set before they are read.
  const set = setIn(gathering);
  return at(position - gathering.length, (name) => !(name.startsWith("#") && set.has(name)));
}

/** Whether the operation before it says what the dice or the number are for. */
function hasLeadIn(code: Code, position: number): boolean {
  const before = code[position - 1]?.op;
  if (code[position]?.op === "ask-number") return before === "text";
  return before === "cue" && passed(code, position).includes(position - 1);
}

function isInLoop(code: Code, position: number): boolean {
  return code.slice(position).some((each) => targets(each).some((target) => target <= position));
}

function optionsStart(code: Code, position: number, options: Expression): number {
  const wanted = JSON.stringify([options, ["list"]]);
  const at = code
    .slice(0, position)
    .map((each) => each.op === "let" && JSON.stringify([["local", each.local], each.value]))
    .lastIndexOf(wanted);
  return at < 0 ? position : at;
}

function setIn(code: Code): Set<unknown> {
  return new Set(code.flatMap((each) => (each.op === "let" ? [each.local] : [])));
}

/** Whether it only works out locals, and each of them from scratch. */
function canRepeat(story: Story, code: Code): boolean {
  const unset = setIn(code);
  for (const operation of code) {
    if (forms([operation]).some(([name, local]) => name === "local" && unset.has(local)))
      return false;
    if (operation.op === "let") unset.delete(operation.local);
  }
  return isHarmless(story, code, new Set());
}

/** Whether it, and the functions that it calls, change nothing and roll nothing. */
function isHarmless(story: Story, code: Code, seen: Set<unknown>): boolean {
  for (const [name, routine] of forms(code)) {
    if (name === "dice") return false;
    if (name !== "call" || seen.has(routine)) continue;
    if (!isHarmless(story, story.routine(String(routine)).code, seen.add(routine))) return false;
  }
  return code.every((each) => has(each, "repeatable"));
}

function expressionsOf(operation: OperationWith<"repeatable">): (Expression | undefined)[] {
  switch (operation.op) {
    case "let":
    case "leave":
      return [operation.value];
    case "if":
      return [operation.condition];
    case "text":
    case "reject":
      return operation.text.map((run) => (typeof run === "string" ? undefined : run.value));
    case "skip":
      return [];
  }
}

/** Every expression that has an operator, at any depth, in those of it that are repeatable. */
function forms(code: Code): unknown[][] {
  const found: unknown[][] = code
    .flatMap((each) => (has(each, "repeatable") ? expressionsOf(each) : []))
    .filter((each) => Array.isArray(each));
  // The list grows as it is read.
  for (const form of found) for (const part of form) if (Array.isArray(part)) found.push(part);
  return found;
}
