// The jobs as the server has them, so that every tab, and a reloaded one, shows the same.

import { effect, signal } from "@preact/signals";
import { overview } from "../core/book";
import { notifyError } from "../core/notices";
import { call, onEvent, ServerError } from "../core/server";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { saveAll } from "../documents/store";
import { themeIsSaved } from "../documents/ThemeField";
import type { Finding } from "./results";

export interface Progress {
  words: string;
  /** From 0 to 1, where the end is known. */
  share: number | null;
}

export interface MadeFile {
  path: string;
  size: number;
}

/** What a job was asked for. */
export interface JobOptions {
  starts: Record<string, number>;
  book: string | null;
  seconds: number | null;
  reach: string[];
  obtain: string[];
}

export type Job<Result = unknown> = { fingerprint?: string; options?: JobOptions } & (
  | { status: "running"; progress?: Progress }
  | { status: "cancelled" }
  | { status: "failed"; message: string; errors: Finding[] }
  | { status: "done"; result: Result; files: MadeFile[] }
);

type Jobs = Record<string, Job | undefined>;

interface Choices {
  /** Of the book as each kind of job would now find it. */
  fingerprints: Record<string, string>;
  /** The ways into a series. */
  books: { folder: string; title: string }[];
  names: string[];
  stats: string[];
  most: { seconds?: number; runs?: number };
}

const onServer = signal<Jobs>({});
/** Those that the server has not yet been asked for, or that never reached it. */
const onlyHere = signal<Jobs>({});
const NO_CHOICES: Choices = { fingerprints: {}, books: [], names: [], stats: [], most: {} };

export const choices = signal(NO_CHOICES);
/** For screen readers: what has just ended. */
export const announcement = signal("");

export function jobOf<Result>(kind: string): Job<Result> | undefined {
  return (onlyHere.value[kind] ?? onServer.value[kind]) as Job<Result> | undefined;
}

export function isStale(kind: string, { fingerprint }: Job): boolean {
  const now = choices.value.fingerprints[kind];
  return Boolean(fingerprint && now && fingerprint !== now);
}

function setHere(kind: string, job: Job | undefined): void {
  onlyHere.value = { ...onlyHere.peek(), [kind]: job };
}

export async function startJob(kind: string, options: object): Promise<void> {
  const starting: Job = { status: "running" };
  const isWanted = () => onlyHere.peek()[kind] === starting;
  setHere(kind, starting);
  try {
    await themeIsSaved;
    await saveAll();
    if (isWanted()) {
      await call("start-job", { kind, ...options });
      if (onlyHere.peek()[kind]?.status === "cancelled") await call("cancel-job", { kind });
      await refresh();
    }
    if (isWanted()) setHere(kind, undefined);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (isWanted()) setHere(kind, { status: "failed", message, errors: [] });
  }
}

export function cancelJob(kind: string): void {
  if (onlyHere.peek()[kind]) setHere(kind, { status: "cancelled" });
  call("cancel-job", { kind }).then(refresh, notifyError);
}

let reading = Promise.resolve();

/** In turn, so that an old answer never replaces a newer one. */
function refresh(): Promise<void> {
  reading = reading.then(async () => {
    const now = await call<Jobs>("jobs").catch(unlessUnreachable);
    for (const [kind, job] of Object.entries(now ?? {})) {
      const phrase = job?.status === "done" ? "finished" : job?.status === "failed" && "stopped";
      if (phrase && onServer.peek()[kind]?.status === "running") {
        announcement.value = say(`tools.${phrase}`, { name: say(`tools.${kind}`) });
      }
    }
    if (now) onServer.value = now;
  });
  return reading;
}

/** The top bar already says when the server is gone. */
function unlessUnreachable(error: unknown): undefined {
  if (!(error instanceof ServerError) || error.status) notifyError(error);
}

function showProgress({ kind, words, share }: Progress & { kind: string }): void {
  if (onServer.peek()[kind]?.status !== "running") return;
  const job: Job = { status: "running", progress: { words, share } };
  onServer.value = { ...onServer.peek(), [kind]: job };
}

function followChoices(): () => void {
  return effect(() => {
    void overview.value;
    const asking = new AbortController();
    ask<Choices>("job-choices", {}, asking.signal).then(
      (now) => {
        choices.value = now;
      },
      (error) => overview.peek().failure || unlessUnreachable(error),
    );
    return () => asking.abort();
  });
}

/** Until the function that it gives is called. */
export function followJobs(): () => void {
  void refresh();
  const stops = [
    onEvent("connected", refresh),
    onEvent("jobs-changed", refresh),
    onEvent("job-progress", showProgress),
    followChoices(),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
