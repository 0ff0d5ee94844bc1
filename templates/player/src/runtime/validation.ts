// Whether JSON from outside is a whole save of this book. It follows save.schema.json.

import { Fault, isStackOverflow, type Message, message, TurntoError } from "./errors";
import { SAVE_FORMAT, SAVE_VERSION, type Save } from "./format";
import { LARGEST_INTEGER, MOST_DETOURS } from "./limits";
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

function record(fields: Record<string, Shape>): Shape {
  return (value, place) => {
    if (!isObject(value) || !Object.keys(fields).every((key) => key in value)) damaged(place);
    for (const [key, shape] of Object.entries(fields)) shape(value[key], `${place}.${key}`);
  };
}

const string = when((value) => typeof value === "string");
const strings = list(string);
const boolean = when((value) => typeof value === "boolean");
const anyValue: Shape = (value, place) => {
  if (Array.isArray(value)) list(anyValue)(value, place);
  else if (isObject(value)) values(value, place);
  else if (value !== null && typeof value !== "string") {
    integer(-LARGEST_INTEGER, LARGEST_INTEGER)(value, place);
  }
};
const values = table(anyValue);
const box = record({ key: string, ticked: boolean });
const frame = record({
  paragraph: string,
  after: when((value) => value === null || typeof value === "string"),
  locals: values,
  spent: strings,
  menus: list(record({ offer: string, waiting: strings })),
});
const wholeSave = record({
  version: integer(SAVE_VERSION, SAVE_VERSION),
  book: record({ id: string, title: string }),
  values,
  starts: values,
  boxes: table(list(box)),
  chapters: strings,
  frames: list(frame, 1, MOST_DETOURS + 1),
  path: strings,
  moves: strings,
  dice: list(integer(1, Number.POSITIVE_INFINITY)),
  seed: integer(0, 2 ** 32 - 1),
  drawn: integer(0, LARGEST_INTEGER),
});

function checkWhole(data: Record<string, unknown>): Save {
  try {
    wholeSave(data, "");
    for (const key of ["begun", "realDice"]) if (key in data) boolean(data[key], key);
    const save = data as unknown as Save;
    const tables = [save.values, save.starts, ...save.frames.map(({ locals }) => locals)];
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
  for (const { paragraph } of save.frames) {
    if (!story.paragraphs.has(paragraph)) refuse("save-paragraph-gone", { paragraph });
  }
  return save;
}
