// The book as the server last read it, with this tab's unsaved text.

import { batch, computed, effect, signal } from "@preact/signals";
import { drafts, edits, files } from "../documents/store";
import type { ChartNotes } from "../map/chart";
import { call, onEvent, ServerError } from "./server";
import { quickProblems } from "./typed";
import { language } from "./wording";

const PAUSE_IN_TYPING_MS = 200;
const LONGEST_PAUSE_MS = 1500;

/** Part of one line. All count from 0, and columns are UTF-16 units. */
export interface Place {
  path: string;
  line: number;
  start: number;
  end: number;
  /** The value of `edits` when the server was asked. */
  stamp?: number;
}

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
  severity: "error" | "warning";
  code: string;
  summary: string;
  hint: string | null;
  /** The name of the paragraph that it stands in. */
  paragraph: string | null;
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
  chart?: ChartNotes;
  /** The value of `edits` that it answers to. While the two differ, its places may be stale. */
  edits: number;
}

const UNREAD: Overview = {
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
export const checked = signal<Pick<Overview, "problems" | "edits">>(UNREAD);
export const paragraphsByKey = computed(
  () => new Map(overview.value.paragraphs.map((each) => [each.key, each])),
);

/** `call`, about the book as it stands in this tab. */
export function ask<T>(route: string, body: object = {}, abort?: AbortSignal): Promise<T> {
  return call(route, { ...body, drafts: drafts(), stamp: edits.peek() }, abort);
}

let timer: number | undefined;
let isReading = false;
let isWantedAgain = false;
let lastReadingMs = 0;
let isChecking = false;
let isFollowing = false;

/** One reading at a time, so that a slow book does not build up a queue of them. */
async function read(): Promise<void> {
  isWantedAgain = isReading;
  if (isReading) return;
  isReading = true;
  const [asked, began] = [edits.peek(), performance.now()];
  try {
    show({ ...(await ask<Overview>("overview")), edits: asked });
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    if (error.status) show({ ...UNREAD, failure: error.message, edits: asked });
  } finally {
    isReading = false;
    lastReadingMs = performance.now() - began;
    if (isWantedAgain) refreshOverview();
    void check();
  }
}

function show(read: Overview): void {
  batch(() => {
    overview.value = read;
    if (read.edits >= checked.peek().edits) checked.value = read;
  });
}

/** After most keystrokes the server can find the problems without reading the book again. */
async function check(): Promise<void> {
  const asked = edits.peek();
  if (isChecking || checked.peek() === UNREAD || checked.peek().edits === asked) return;
  isChecking = true;
  const problems = await quickProblems().catch(() => null);
  isChecking = false;
  if (problems && asked > checked.peek().edits) checked.value = { problems, edits: asked };
  const wasFollowing = isFollowing;
  isFollowing = problems !== null;
  if (wasFollowing && !isFollowing) refreshOverview();
  if (edits.peek() !== asked) return check();
}

/** Needed only after a change on disk that `edits` and `files` do not show. */
export function refreshOverview(): void {
  // A long reading would slow the next keystrokes, so it waits for a longer pause if it can.
  const patience = isFollowing ? Math.min(lastReadingMs, LONGEST_PAUSE_MS) : 0;
  clearTimeout(timer);
  timer = setTimeout(read, overview.peek() === UNREAD ? 0 : Math.max(patience, PAUSE_IN_TYPING_MS));
}

export function followBook(): void {
  effect(() => {
    void [edits.value, files.value, language.value];
    refreshOverview();
    queueMicrotask(check);
  });
  for (const type of ["connected", "disk"]) onEvent(type, refreshOverview);
}
