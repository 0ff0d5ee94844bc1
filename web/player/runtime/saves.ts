// A state by names, to outlive edits to the book. docs/developers/bundle.md has the format.

import { Fault, TurntoError } from "./errors";
import {
  type Fields,
  type Operation,
  SAVE_FORMAT,
  SAVE_VERSION,
  type SavedCall,
  type SavedFrame,
  type SavedNow,
  type SavedSheet,
  type SavedStates,
  type SavedVisit,
  type Value,
  type Variable,
  type Waits,
} from "./format";
import type { Machine } from "./machine";
import type { Offer } from "./offers";
import { describe, shape } from "./places";
import { KEYED, keysOf, type Marks, mentioned } from "./renames";
import { rewound } from "./rewind";
import { type Frame, isTicked, last, type State, type Story } from "./state";
import { bounded, NAME, PARAGRAPH, same } from "./values";

// Objects are made by `fromEntries` and read by `entries`, which take "__proto__" as any other key.

export function isOnSheet({ kind, hidden }: Variable): boolean {
  return kind !== "memory" && !hidden;
}

export function waitsFor({ kind }: Offer): Waits {
  switch (kind) {
    case "dice":
    case "pause":
      return kind;
    case "nothing":
    case "choices":
    case "question":
    case "number":
      return "move";
  }
}

/** The position of the paragraph's operation that waits or has called; -1 before the first. */
export function inProgress({ frames, calls }: State, waits: Waits): number {
  // One that runs out of dice has been taken back.
  return (last(frames)?.position ?? 0) - Number(waits !== "dice" || calls.length > 0);
}

export function byKey<T>(table: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The integers within a value, which rewording the book does not change. */
export function numbers(value: unknown): number[] {
  if (Array.isArray(value)) return value.flatMap(numbers);
  if (typeof value === "number") return [value];
  const isWhole = typeof value === "object" && value !== null;
  return isWhole ? byKey(value as Fields).flatMap(([, part]) => numbers(part)) : [];
}

export function argumentsOf(operation: Operation | undefined): number[] {
  return operation?.op === "call" ? numbers(operation.arguments) : [];
}

export function derivedValues(machine: Machine): Record<string, number> {
  const values = new Map<string, number>();
  for (const variable of machine.state.starts.size ? machine.story.variables.values() : []) {
    if (variable.formula === undefined || !isOnSheet(variable)) continue;
    try {
      const value = machine.value(["get", variable.id]);
      if (typeof value === "number") values.set(variable.id, value);
    } catch (error) {
      if (!(error instanceof TurntoError)) throw error;
    }
  }
  return Object.fromEntries(values);
}

/** The state on arrival and the state now, with what is needed to know their names again. */
export function statesToSave(arrival: State, machine: Machine, marks: Marks): SavedStates {
  const { story, state } = machine;
  const now = nowToSave(arrival, machine);
  const values = Object.fromEntries(arrival.values);
  const kept = [values, now.values, now.calls];
  const names = mentioned(kept, NAME);
  const frames = arrival.frames.map(frameToSave);
  const visited = [...arrival.ticks.keys(), ...frames.map(({ paragraph }) => paragraph)];
  const places = [...mentioned(kept, PARAGRAPH, new Set(visited))].sort();
  const labelled = story.bundle.variables
    .filter(isOnSheet)
    .filter(({ id, kind }) => state.values.get(id) || kind === "stat" || names.has(id));
  return {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    book: { id: story.bundle.id, title: story.bundle.title },
    values,
    starts: Object.fromEntries(arrival.starts),
    boxes: boxesToSave(story, arrival, [...arrival.ticks.keys()]),
    chapters: [...arrival.chapters],
    frames,
    now,
    labels: Object.fromEntries(labelled.map(({ id, label }) => [id, label])),
    paragraphs: Object.fromEntries(
      places
        .filter((id) => story.paragraphs.has(id))
        .map((id) => [id, { number: story.paragraph(id).number, ...marks.of.get(id) }]),
    ),
  };
}

function nowToSave(arrival: State, machine: Machine): SavedNow {
  const { state, frame } = machine;
  const waits = waitsFor(machine.offer);
  const position = inProgress(state, waits);
  const newlyTicked = [...state.ticks]
    .filter(([id, keys]) => !keys.every((key) => isTicked(arrival, id, key)))
    .map(([id]) => id);
  return {
    values: changed(arrival.values, state.values),
    starts: changed(arrival.starts, state.starts),
    derived: derivedValues(machine),
    boxes: boxesToSave(machine.story, state, newlyTicked),
    chapters: state.chapters.slice(arrival.chapters.length),
    at: position < 0 ? null : describe(frame.paragraph.code, position),
    ...visitToSave(frame),
    waiting: frame.waiting.map((at) => keyAt(frame, at)),
    arguments: argumentsOf(frame.paragraph.code[position]),
    calls: callsToSave(machine),
    waits,
    ending: state.ending,
    ahead: machine.dice.typed.length,
  };
}

function changed(before: ReadonlyMap<string, Value>, after: ReadonlyMap<string, Value>): Fields {
  return Object.fromEntries([...after].filter(([id, value]) => !same(value, before.get(id))));
}

function boxesToSave(story: Story, state: State, paragraphs: string[]): SavedSheet["boxes"] {
  const boxes = (id: string) =>
    (story.paragraph(id).boxes ?? []).map((key) => ({ key, ticked: isTicked(state, id, key) }));
  return Object.fromEntries(paragraphs.sort().map((id) => [id, boxes(id)]));
}

/** Null if their locals, which play does not limit, are too vast to write. */
export function callsToSave({ story, state, offer }: Machine): SavedCall[] | null {
  const calls = state.calls.map((call) =>
    call === last(state.calls)
      ? rewound(story, call, call.position - Number(offer.kind !== "dice"))
      : call,
  );
  const saved = calls.map(({ routine, position, locals, into = null }) => ({
    routine: routine.id,
    shape: shape(routine),
    position,
    locals: Object.fromEntries(locals),
    into,
  }));
  try {
    bounded(saved);
    return saved;
  } catch (error) {
    if (error instanceof Fault) return null;
    throw error;
  }
}

function keyAt({ paragraph }: Frame, position: number): string {
  const operation = paragraph.code[position];
  return operation && "key" in operation ? operation.key : "";
}

function visitToSave(frame: Frame): SavedVisit {
  const key = (at: number) => keyAt(frame, at);
  return {
    locals: Object.fromEntries(frame.locals),
    spent: frame.spent.map(key),
    menus: frame.menus.map((menu) => ({ offer: key(menu.offer), waiting: menu.waiting.map(key) })),
  };
}

function frameToSave(frame: Frame): SavedFrame {
  const { paragraph, position } = frame;
  return {
    paragraph: paragraph.id,
    after: position ? keyAt(frame, position - 1) : null,
    ...visitToSave(frame),
    keys: Object.fromEntries(KEYED.map((op) => [op, keysOf(paragraph, op)])),
  };
}
