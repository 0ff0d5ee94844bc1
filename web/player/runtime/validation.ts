// Whether JSON from outside is a whole save of this book. It follows save.schema.json.

import { Fault, isStackOverflow, type Message, message, TurntoError } from "./errors";
import { SAVE_FORMAT, SAVE_VERSION, type Save } from "./format";
import { DEEPEST_CALL, LARGEST_INTEGER, MOST_DETOURS } from "./limits";
import type { Story } from "./state";
import { bounded } from "./values";

/** Throws if `value` is not of the shape. `place` says where it is, as in "frames[0].after". */
type Shape = (value: unknown, place: string) => void;

function refuse(phrase: string, values?: Message["values"]): never {
  throw new TurntoError("SaveError", message(phrase, values));
}

function damaged(place: string): never {
  refuse("save-damaged", { place: place.replace(/^\./, "") || "/" });
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function when(test: (value: unknown) => boolean): Shape {
  return (value, place) => {
    if (!test(value)) damaged(place);
  };
}

function integer(low: number, high: number): Shape {
  return when((value) => Number.isInteger(value) && low <= Number(value) && Number(value) <= high);
}

function list(item: Shape, fewest = 0, most = Number.POSITIVE_INFINITY): Shape {
  return (value, place) => {
    if (!Array.isArray(value) || value.length < fewest || value.length > most) damaged(place);
    for (const [index, each] of value.entries()) item(each, `${place}[${index}]`);
  };
}

function table(item: Shape): Shape {
  return (value, place) => {
    if (!isObject(value)) damaged(place);
    for (const [key, each] of Object.entries(value)) item(each, `${place}.${key}`);
  };
}

function record(fields: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape {
  return (value, place) => {
    if (!isObject(value) || !Object.keys(fields).every((key) => key in value)) damaged(place);
    for (const [key, shape] of Object.entries({ ...fields, ...optional })) {
      if (key in value) shape(value[key], `${place}.${key}`);
    }
  };
}

function orNull(shape: Shape): Shape {
  return (value, place) => {
    if (value !== null) shape(value, place);
  };
}

function oneOf(...words: string[]): Shape {
  return when((value) => words.some((word) => word === value));
}

const string = when((value) => typeof value === "string");
const strings = list(string);
const boolean = when((value) => typeof value === "boolean");
const count = integer(0, LARGEST_INTEGER);
const anyInteger = integer(-LARGEST_INTEGER, LARGEST_INTEGER);
const anyValue: Shape = (value, place) => {
  if (Array.isArray(value)) list(anyValue)(value, place);
  else if (isObject(value)) values(value, place);
  else if (value !== null && typeof value !== "string") anyInteger(value, place);
};
const values = table(anyValue);
const sheet = {
  values,
  starts: values,
  boxes: table(list(record({ key: string, ticked: boolean }))),
  chapters: strings,
};
const visit = {
  locals: values,
  spent: strings,
  menus: list(record({ offer: string, waiting: strings })),
};
const frame = record(
  { paragraph: string, after: orNull(string), ...visit },
  { keys: table(strings) },
);
const call = record({
  routine: string,
  shape: count,
  position: count,
  locals: values,
  into: orNull(string),
});
const sinceVersion2 = {
  now: record({
    ...sheet,
    derived: table(anyInteger),
    at: orNull(record({ block: orNull(string), step: string, index: count, of: count })),
    ...visit,
    waiting: strings,
    arguments: list(anyInteger),
    calls: orNull(list(call, 0, DEEPEST_CALL)),
    waits: oneOf("move", "pause", "dice"),
    ending: orNull(oneOf("victory", "death", "end")),
    ahead: count,
  }),
  labels: table(string),
  paragraphs: table(record({ number: count }, { words: count, boxes: count })),
};
const wholeSave = record(
  {
    version: integer(1, SAVE_VERSION),
    book: record({ id: string, title: string }),
    ...sheet,
    frames: list(frame, 1, MOST_DETOURS + 1),
    path: strings,
    moves: strings,
    dice: list(integer(1, Number.POSITIVE_INFINITY)),
    seed: integer(0, 2 ** 32 - 1),
    drawn: count,
  },
  { begun: boolean, realDice: boolean, ...sinceVersion2 },
);

function checkWhole(data: Record<string, unknown>): Save {
  try {
    if (data.version === 2 && !Object.keys(sinceVersion2).every((key) => key in data)) damaged("");
    wholeSave(data, "");
    const save = data as unknown as Save;
    const { now } = save;
    const tables = [save.values, save.starts, ...save.frames.map(({ locals }) => locals)];
    if (now) tables.push(now.values, now.starts, now.locals, { calls: now.calls });
    for (const each of tables) Object.values(each).forEach(bounded);
    return save;
  } catch (error) {
    if (error instanceof Fault || isStackOverflow(error)) damaged("");
    throw error;
  }
}

export function checkSave(story: Story, data: unknown): Save {
  if (!isObject(data) || data.format !== SAVE_FORMAT) refuse("not-a-save");
  const version = Number.isInteger(data.version) ? Number(data.version) : 0;
  if (version > SAVE_VERSION) refuse("save-too-new", { version, newest: SAVE_VERSION });
  const save = checkWhole(data);
  const { id, title } = save.book;
  if (id !== story.bundle.id && title !== story.bundle.title) refuse("save-other-book", { title });
  return save;
}
