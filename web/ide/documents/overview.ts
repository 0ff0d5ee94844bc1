// Keeps the problems up with every keystroke, and the overview with every pause.

import { batch, effect } from "@preact/signals";
import { checked, type Overview, overview, type Problem, UNREAD } from "../core/book";
import { onEvent, ServerError } from "../core/server";
import { language } from "../core/wording";
import { ask } from "./ask";
import { edits, files } from "./store";

const PAUSE_IN_TYPING_MS = 200;
const LONGEST_PAUSE_MS = 1500;

interface Listed {
  problems: Problem[] | null;
  isPartial?: boolean;
}

let timer: number | undefined;
let isReading = false;
let isWantedAgain = false;
let lastReadingMs = 0;
let isChecking = false;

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

async function check(): Promise<void> {
  const asked = edits.peek();
  const isDone = () => checked.peek().edits === asked && !checked.peek().isPartial;
  if (isChecking || checked.peek() === UNREAD || isDone()) return;
  isChecking = true;
  const answer = await ask<Listed>("problems").catch(() => null);
  const problems = answer?.problems;
  isChecking = false;
  if (problems && asked >= checked.peek().edits && !isDone()) {
    checked.value = { problems, edits: asked, isPartial: answer.isPartial };
  }
  if (edits.peek() !== asked || answer?.isPartial) return check();
}

/** Needed only after a change on disk that `edits` and `files` do not show. */
export function refreshOverview(): void {
  // A long reading would slow the next keystrokes, so it waits for a longer pause if it can.
  const patience = Math.min(lastReadingMs, LONGEST_PAUSE_MS);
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
