// Beginning anywhere, with anything on the sheet. A twin of `turnto.walks.setup`.

import type {
  Bundle,
  Expression,
  Operation,
  Routine,
  Variable,
  Volume,
} from "../../../player/runtime/format";
import type { Recording } from "./recording";

export function isSettable(variable: Variable | undefined): boolean {
  return variable !== undefined && variable.kind !== "memory" && variable.formula === undefined;
}

export const SETTING = "#sheet";

export function setting(values: [string, number][]): Routine {
  const code = values.map(([variable, value]): Operation => ({ op: "set", variable, value }));
  return { id: SETTING, file: "", line: 0, parameters: [], code: [...code, { op: "leave" }] };
}

/** Less those whose names the book does not have just now. */
export function givenIn({ variables }: Bundle, { given }: Recording): [string, number][] {
  return [...given].filter(([key]) => isSettable(variables.find(({ id }) => id === key)));
}

export function bookOf({ paragraphs, books }: Bundle, { start, book }: Recording) {
  const waysIn = books.filter(({ entry = true }) => entry).map(({ id }) => id);
  if (start !== undefined) return paragraphs.find(({ id }) => id === start)?.book;
  return waysIn.length === 1 ? waysIn[0] : waysIn.find((id) => id === book);
}

export function withSetup(bundle: Bundle, recording: Recording): Bundle {
  const { start } = recording;
  const [book, given] = [bookOf(bundle, recording), givenIn(bundle, recording)];
  const routine = setting(given);
  const books = bundle.books.map((each) =>
    start !== undefined && each.id === book ? { ...each, start, entry: true } : each,
  );
  const staged = {
    ...bundle,
    books: books as Bundle["books"],
    routines: given.length ? [...(bundle.routines ?? []), routine] : bundle.routines,
    onStart: given.length ? [...(bundle.onStart ?? []), routine.id] : bundle.onStart,
  };
  return given.reduce(withRoom, staged);
}

/** A stat that cannot pass its start value has to start high enough. */
function withRoom(bundle: Bundle, [key, least]: [string, number]): Bundle {
  const max = bundle.variables.find(({ id }) => id === key)?.max;
  if (!(Array.isArray(max) && max[0] === "start" && max[1] === key)) return bundle;
  const raised = (value: Expression): Expression => ["max", value, least];
  const inBook = (book: Volume): Volume => {
    const own = new Map(Object.entries(book.starts ?? {})).get(key);
    return own === undefined ? book : { ...book, starts: { ...book.starts, [key]: raised(own) } };
  };
  const inCode = (each: Operation): Operation =>
    each.op === "set-start" && each.variable === key
      ? { ...each, value: raised(each.value) }
      : each;
  const [first, ...others] = bundle.books;
  return {
    ...bundle,
    variables: bundle.variables.map((each) =>
      each.id === key ? { ...each, start: raised(each.start) } : each,
    ),
    books: [inBook(first), ...others.map(inBook)],
    routines: bundle.routines?.map((each) => ({ ...each, code: each.code.map(inCode) })),
  };
}
