// Everything that changes in play, and a bundle indexed for playing.

import { present } from "./errors";
import type {
  Bundle,
  Chapter,
  Ending,
  Page,
  Paragraph,
  Routine,
  Value,
  Variable,
  Volume,
} from "./format";
import { NAME } from "./values";

function byId<T extends { id: string }>(parts: T[]): Map<string, T> {
  return new Map(parts.map((part) => [part.id, part]));
}

export class Story {
  readonly paragraphs: Map<string, Paragraph>;
  readonly variables: Map<string, Variable>;
  readonly chapters: Map<string, Chapter>;
  readonly books: Map<string, Volume>;
  /** The variables that are not derived. */
  readonly stored: Variable[];
  readonly startOrder: string[];
  readonly movingLimits: Variable[];
  readonly routines: Map<string, Routine>;

  constructor(readonly bundle: Bundle) {
    this.paragraphs = byId(bundle.paragraphs);
    this.variables = byId(bundle.variables);
    this.chapters = byId(bundle.chapters);
    this.books = byId(bundle.books);
    this.routines = byId(bundle.routines ?? []);
    this.stored = bundle.variables.filter(({ formula }) => formula === undefined);
    this.startOrder = bundle.startOrder ?? this.stored.map(({ id }) => id);
    this.movingLimits = this.stored.filter(
      ({ min, max }) => Array.isArray(min) || Array.isArray(max),
    );
  }

  /** The books in which a game may begin. */
  get waysIn(): Volume[] {
    return this.bundle.books.filter(({ entry = true }) => entry);
  }

  /** A variable's group, if it has one, stands for its kind. */
  visible(kind: string): Variable[] {
    const { variables } = this.bundle;
    return variables.filter((each) => (each.group ?? each.kind) === kind && !each.hidden);
  }

  namesOf(kind: string): Value[] {
    return this.visible(kind).map(({ id }) => ({ [NAME]: id }));
  }

  bookOf(paragraph: string): Volume {
    return present(this.books.get(this.paragraph(paragraph).book));
  }

  pagesOf(chapter: string | undefined): Page[] {
    return chapter === undefined ? [] : present(this.chapters.get(chapter)).pages;
  }

  routine(id: string): Routine {
    return present(this.routines.get(id));
  }

  paragraph(id: string): Paragraph {
    return present(this.paragraphs.get(id));
  }

  variable(id: string): Variable {
    return present(this.variables.get(id));
  }
}

/** An offer that is set aside while the block of a picked choice runs. */
export interface Menu {
  readonly offer: number;
  readonly waiting: readonly number[];
}

/** One visit to a paragraph. Choices and secrets are held as positions in its code. */
export interface Frame {
  readonly paragraph: Paragraph;
  position: number;
  readonly locals: Map<string, Value>;
  waiting: readonly number[];
  spent: readonly number[];
  menus: readonly Menu[];
}

export function newFrame(paragraph: Paragraph): Frame {
  return { paragraph, position: 0, locals: new Map(), waiting: [], spent: [], menus: [] };
}

/** A routine that is running. */
export interface Call {
  readonly routine: Routine;
  position: number;
  readonly locals: Map<string, Value>;
  /** The caller's local that takes the result. */
  readonly into: string | undefined;
}

/** The read-only collections are replaced rather than changed, so copies can share them. */
export interface State {
  readonly values: Map<string, Value>;
  starts: ReadonlyMap<string, Value>;
  /** The keys of the ticked boxes, by paragraph. */
  ticks: ReadonlyMap<string, readonly string[]>;
  /** The chapters whose pages have been shown. */
  chapters: readonly string[];
  /** The paragraphs waiting for a detour to return, and last the current one. */
  frames: Frame[];
  ending: Ending | null;
  calls: Call[];
  /** The reader wants the running rule settled at once. */
  hurried: boolean;
}

export function newState(): State {
  return {
    values: new Map(),
    starts: new Map(),
    ticks: new Map(),
    chapters: [],
    frames: [],
    ending: null,
    calls: [],
    hurried: false,
  };
}

export function copyState(state: State): State {
  const frames = state.frames.map((frame) => ({ ...frame, locals: new Map(frame.locals) }));
  const calls = state.calls.map((call) => ({ ...call, locals: new Map(call.locals) }));
  return { ...state, values: new Map(state.values), frames, calls };
}

/** Whose code runs next. */
export function topOf(state: State): Frame | Call {
  return present(last(state.calls) ?? last(state.frames));
}

export function sourceOf(top: Frame | Call): Paragraph | Routine {
  return "routine" in top ? top.routine : top.paragraph;
}

export function isTicked(state: State, paragraph: string, box: string): boolean {
  return state.ticks.get(paragraph)?.includes(box) ?? false;
}

export function last<T>(list: readonly T[]): T | undefined {
  return list[list.length - 1];
}
