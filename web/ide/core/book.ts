// The book as the server last read it, with this tab's unsaved text.

import { computed, signal } from "@preact/signals";

/** Part of one line. All count from 0, and columns are UTF-16 units. */
export interface Place {
  path: string;
  line: number;
  start: number;
  end: number;
  /** The value of `edits` when the server was asked. */
  stamp?: number;
}

/** A place that ends one past its line takes the line's end too. */
export interface Edit {
  place: Place;
  text: string;
}

export interface Paragraph {
  key: string;
  /** As declared; `folder/name` in a series. */
  name: string;
  number: number;
  title: string | null;
  opening: string;
  /** Of its name, in its heading. */
  place: Place;
  lastLine: number;
  words: number;
  ending: "victory" | "death" | "end" | null;
  isStart: boolean;
  unreachable: boolean;
  /** Its book and chapter, where there is more than one. */
  part: string;
}

export interface Problem {
  place: Place;
  severity: "error" | "warning" | "note";
  code: string;
  summary: string;
  hint: string | null;
  /** The name of the paragraph that it stands in. */
  paragraph: string | null;
  /** Only a question for the Review pane has one. */
  kind?: string;
}

/** A book of a series, or a chapter: its place among its fellows, and its title. */
export type Part = [place: number, title: string];

/** What the overview carries for the map alone. */
export interface MapData {
  groups: { parts: Part[]; keys: string[] }[];
  looseEnds: { key: string; name: string; isPlanned: boolean; place: Place; sources: string[] }[];
}

export interface Overview {
  title: string;
  language: string;
  /** Why the book cannot be read at all. */
  failure: string | null;
  /** There is no story yet. */
  isEmpty: boolean;
  stories: string[];
  /** By the path of each story. */
  themes?: Record<string, string>;
  paragraphs: Paragraph[];
  /** Pairs of places in `paragraphs`. */
  links: [number, number][];
  problems: Problem[];
  /** The notes of a review are not among them yet. */
  isPartial?: boolean;
  chart?: MapData;
  /** The value of `edits` that it answers to. While the two differ, its places may be stale. */
  edits: number;
}

export const UNREAD: Overview = {
  title: "",
  language: "en",
  failure: null,
  isEmpty: false,
  stories: [],
  paragraphs: [],
  links: [],
  problems: [],
  edits: -1,
};

export const overview = signal(UNREAD);
/** The newest problems. During typing they are ahead of the overview's. */
export const checked = signal<Pick<Overview, "problems" | "edits" | "isPartial">>(UNREAD);
export const paragraphsByKey = computed(
  () => new Map(overview.value.paragraphs.map((each) => [each.key, each])),
);
