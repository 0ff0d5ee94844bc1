// Keeps a draft in the browser, so that it outlives the tab and the server.
//
// IndexedDB has room for a long book but writes too late for a tab that is closing. localStorage
// writes at once but is small. So the first holds a checkpoint, and the second each step since.

import { signal } from "@preact/signals";
import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import { bookId } from "../core/server";
import { after, converted, type Draft, parseSteps, type Step, textOf } from "./draft";

const LONGEST_LOG = 30_000;

interface Checkpoint {
  /** How many steps it has taken in. */
  count: number;
  draft: Draft<string>;
}

let store: UseStore | undefined;
function checkpoints(): UseStore {
  store ??= createStore(`turnto.drafts.1.${bookId}`, "checkpoints");
  return store;
}

const keyOf = (id: string) => `turnto.steps.${id}`;

async function forget(id: string): Promise<void> {
  await del(id, checkpoints());
  localStorage.removeItem(keyOf(id));
}

export class Journal {
  readonly id = crypto.randomUUID();
  /** Whether the browser has all of the draft. */
  readonly isSafe = signal(false);
  /** Those that the last checkpoint lacks, as JSON. The first of them is number `first`. */
  private steps: string[] = [];
  private first = 0;
  private hasCheckpoint = false;
  private writing: Promise<void> | undefined;
  private isClosed = false;
  private release = () => {};

  constructor(private draft: Draft) {
    // The lock tells other tabs that this draft still has an owner.
    const locked = new Promise<void>((taken) => {
      const hold = () =>
        new Promise<void>((release) => {
          this.release = release;
          taken();
        });
      navigator.locks.request(keyOf(this.id), hold).catch(() => taken());
    });
    this.writing = locked.then(() => this.checkpoint());
  }

  /** The steps are kept together or not at all. `draft` is where they lead. */
  add(steps: Step[], draft: Draft): void {
    if (this.isClosed) return;
    this.draft = draft;
    this.steps.push(...steps.map((step) => JSON.stringify(step)));
    this.writeSteps();
  }

  /** Whether the browser has all of the draft, once any checkpoint under way is done. */
  async caughtUp(): Promise<boolean> {
    await this.writing;
    return this.isSafe.peek();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.writing;
    await forget(this.id).catch(() => {});
    this.release();
  }

  private writeSteps(): void {
    const log = `{"first":${this.first},"steps":[${this.steps}]}`;
    let isWritten = true;
    try {
      localStorage.setItem(keyOf(this.id), log);
    } catch {
      isWritten = this.steps.length === 0;
    }
    this.isSafe.value = isWritten && this.hasCheckpoint;
    if (!this.isSafe.peek() || log.length > LONGEST_LOG) this.writing ??= this.checkpoint();
  }

  private async checkpoint(): Promise<void> {
    const taken = this.steps.length;
    const checkpoint: Checkpoint = {
      count: this.first + taken,
      draft: converted(this.draft, String),
    };
    const write = async () => set(this.id, checkpoint, checkpoints());
    const isWritten = await write().then(
      () => true,
      () => false,
    );
    this.writing = undefined;
    if (!isWritten || this.isClosed) return;
    this.hasCheckpoint = true;
    this.first += taken;
    this.steps.splice(0, taken);
    this.writeSteps();
  }
}

async function replay(id: string): Promise<Draft | undefined> {
  const checkpoint = await get<Checkpoint>(id, checkpoints());
  if (!checkpoint) return undefined;
  const { first, steps } = parseSteps(localStorage.getItem(keyOf(id)) ?? '{"first":0,"steps":[]}');
  const since = first > checkpoint.count ? [] : steps.slice(checkpoint.count - first);
  return since.reduce(after, converted(checkpoint.draft, textOf));
}

/**
 * Offers the draft of each tab that is gone, and forgets it if `adopt` says that it is safe
 * elsewhere. `pause` lets the last writes of a tab that has only just closed reach this one.
 */
export async function recover(adopt: (draft: Draft) => Promise<boolean>, pause = 0): Promise<void> {
  for (const id of await keys<string>(checkpoints())) {
    await navigator.locks.request(keyOf(id), { ifAvailable: true }, async (lock) => {
      if (!lock) return;
      if (pause) await new Promise((resume) => setTimeout(resume, pause));
      const draft = await replay(id);
      if (draft && (await adopt(draft))) await forget(id);
    });
  }
}
