// The pane's side of the play: fetches each edition of the book, and hands it to the frame.

import { signal } from "@preact/signals";
import { playedPath, reveal, revealParagraph } from "../core/navigation";
import { notifyError } from "../core/notices";
import { ServerError } from "../core/server";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import type { Edition, Finding, FrameWindow, Host, Playback, Script, Status } from "./protocol";

type Answer = { digest: string; failure?: string | null } & Partial<Edition>;

export const status = signal<Status | null>(null);
/** Why the book cannot be played at all just now. Any earlier play stays on show. */
export const blockingError = signal<Finding | null>(null);
export const leftOut = signal<readonly Finding[]>([]);
/** Where the walk that was last opened fails. */
export const walkFailure = signal<Finding | null>(null);

let frame: FrameWindow | null = null;
let playback: Playback | undefined;
let digest = "";
let isFetching = false;
let isWantedAgain = false;
/** A new play may name what only the edition on its way has. */
let waiting: ((playback: Playback) => void) | undefined;

const host: Host = {
  changed(now) {
    status.value = now;
    if (now.path.join("\n") !== playedPath.peek().join("\n")) playedPath.value = now.path;
  },
  reveal,
  revealParagraph,
  say,
  failed: notifyError,
};

export function setFrame(loaded: FrameWindow | null): void {
  [frame, playback, digest] = [loaded, undefined, ""];
  status.value = null;
}

export function withPlayback<T>(work: (playback: Playback) => T): T | undefined {
  return playback && work(playback);
}

/** Once the book as it now stands has been fetched. */
export function beginPlay(work: (playback: Playback) => void): void {
  walkFailure.value = null;
  waiting = work;
  void fetchEdition();
}

export async function openWalk(path: string): Promise<void> {
  const walk = await ask<{ script: Script; failure: Finding | null }>("play-read-walk", { path });
  beginPlay((playback) => playback.follow(walk.script));
  walkFailure.value = walk.failure;
}

/** One at a time, so that a slow book does not build up a queue of them. */
export async function fetchEdition(): Promise<void> {
  isWantedAgain = isFetching;
  if (isFetching || !frame) return;
  isFetching = true;
  const work = waiting;
  try {
    take(await ask<Answer>("play-edition", { known: digest }));
    if (playback && work && work === waiting) {
      waiting = undefined;
      work(playback);
    }
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    digest = "";
    // The window itself says when the server is out of reach, and the play goes on without it.
    if (error.status) blockingError.value = { text: error.message, place: null };
  } finally {
    isFetching = false;
    if (isWantedAgain) void fetchEdition();
  }
}

function take(answer: Answer): void {
  if (answer.digest === digest) return;
  digest = answer.digest;
  leftOut.value = answer.leftOut ?? [];
  if (!answer.bundle) {
    blockingError.value = answer.stops?.[0] ?? { text: answer.failure ?? "", place: null };
    return;
  }
  blockingError.value = null;
  if (playback) playback.show(answer as Edition);
  else playback = frame?.openPlayback?.(host, answer as Edition);
}
