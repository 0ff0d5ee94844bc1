// Everything that changes in play, and a bundle indexed for playing.

import { present } from "./errors";
import type { Bundle, Chapter, Ending, Paragraph, Variable } from "./format";

function byId<T extends { id: string }>(parts: T[]): Map<string, T> {
  return new Map(parts.map((part) => [part.id, part]));
}

export class Story {
  readonly paragraphs: Map<string, Paragraph>;
  readonly variables: Map<string, Variable>;
  readonly chapters: Map<string, Chapter>;
  readonly movingLimits: Variable[];

  constructor(readonly bundle: Bundle) {
    this.paragraphs = byId(bundle.paragraphs);
    this.variables = byId(bundle.variables);
    this.chapters = byId(bundle.chapters);
    this.movingLimits = bundle.variables.filter(
      ({ min, max }) => Array.isArray(min) || Array.isArray(max),
    );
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
  readonly locals: Map<string, number>;
  waiting: readonly number[];
  spent: readonly number[];
  menus: readonly Menu[];
}

export function newFrame(paragraph: Paragraph): Frame {
  return { paragraph, position: 0, locals: new Map(), waiting: [], spent: [], menus: [] };
}

/** The read-only collections are replaced rather than changed, so copies can share them. */
export interface State {
  readonly values: Map<string, number>;
  starts: ReadonlyMap<string, number>;
  /** The keys of the ticked boxes, by paragraph. */
  ticks: ReadonlyMap<string, readonly string[]>;
  /** The chapters whose pages have been shown. */
  chapters: readonly string[];
  /** The paragraphs waiting for a detour to return, and last the current one. */
  frames: Frame[];
  ending: Ending | null;
}

export function newState(): State {
  return {
    values: new Map(),
    starts: new Map(),
    ticks: new Map(),
    chapters: [],
    frames: [],
    ending: null,
  };
}

export function copyState(state: State): State {
  const frames = state.frames.map((frame) => ({ ...frame, locals: new Map(frame.locals) }));
  return { ...state, values: new Map(state.values), frames };
}

export function isTicked(state: State, paragraph: string, box: string): boolean {
  return state.ticks.get(paragraph)?.includes(box) ?? false;
}

export function last<T>(list: readonly T[]): T | undefined {
  return list[list.length - 1];
}
