// The saves that the browser keeps.
//
// Every page opened from disk shares one storage. A book writes only under its own id and title,
// and reads what was written under either, so that it still finds its saves after one has changed.

import type { Bundle } from "../runtime/format";
import { isObject } from "../runtime/validation";

const PREFIX = "turnto:save:";
export const AUTOSAVE = "auto";
export const KEPT = "kept";

export interface Contents {
  save: unknown;
  /** The paragraph's number, to tell saves apart by. */
  number?: number;
  /** An autosave's earlier saves, for undo. */
  trail?: unknown[];
  /** An autosave's `#seed=…`, and the given dice that are still to be used. */
  script?: string;
  dice?: number[];
  /** How an autosave in which no move has been made was begun. */
  unplayed?: { seed: number; book?: string; realDice: boolean };
}

export interface Entry extends Contents {
  key: string;
  slot: string;
  title: string;
  /** Written under this very id and title. */
  own: boolean;
  /** Surely of this book, not of a stranger whose file has the same name. */
  familiar: boolean;
  time: number;
  /** As stored, however damaged. */
  text: string;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function beginning({ seed, book, realDice }: Record<string, unknown>): Contents["unplayed"] {
  return {
    seed: Number(seed) || 0,
    book: typeof book === "string" ? book : undefined,
    realDice: realDice === true,
  };
}

/** Null where the browser forbids it, as some do in private windows and frames. */
export function browserStorage(): Storage | null {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

export class SaveStore {
  constructor(
    private readonly storage: Storage | null,
    private readonly bundle: Bundle,
    /** Where the page was opened from. */
    private readonly address: string,
  ) {}

  /** The phrase for a failed `write`. */
  get failure(): string {
    return this.storage ? "storage-full" : "storage-unavailable";
  }

  /** Newest first. */
  entries(): Entry[] {
    const keys = Object.keys(this.storage ?? {}).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => this.read(key) ?? []).sort((a, b) => b.time - a.time);
  }

  own(slot: string): Entry | null {
    return this.read(this.key(slot));
  }

  /** False if the browser would not take it. */
  write(slot: string, contents: Contents): boolean {
    const text = JSON.stringify({ ...contents, time: Date.now(), address: this.address });
    return this.put(slot, text);
  }

  /** Move an entry to a slot that nothing overwrites. False if it had to stay where it is. */
  keep(entry: Entry): boolean {
    let serial = 1;
    while (this.own(`${KEPT}-${serial}`)) serial++;
    if (!this.put(`${KEPT}-${serial}`, entry.text)) return false;
    this.remove(entry);
    return true;
  }

  remove(entry: Entry): void {
    this.storage?.removeItem(entry.key);
  }

  private key(slot: string): string {
    return PREFIX + JSON.stringify([this.bundle.id, this.bundle.title, slot]);
  }

  private put(slot: string, text: string): boolean {
    try {
      this.storage?.setItem(this.key(slot), text);
    } catch {
      return false;
    }
    return this.storage !== null;
  }

  private read(key: string): Entry | null {
    const names = parse(key.slice(PREFIX.length));
    if (!Array.isArray(names)) return null;
    const [id, title = "", slot = ""] = names.map(String);
    const [sameId, sameTitle] = [id === this.bundle.id, title === this.bundle.title];
    const text = sameId || sameTitle ? this.storage?.getItem(key) : null;
    if (typeof text !== "string") return null;
    const parsed = parse(text);
    const stored = isObject(parsed) ? parsed : {};
    const { save = null, number, trail, script, dice, unplayed, time, address } = stored;
    return {
      key,
      slot,
      title,
      own: sameId && sameTitle,
      familiar: sameTitle || address === this.address,
      time: Number(time) || 0,
      text,
      save,
      number: Number(number) || undefined,
      trail: Array.isArray(trail) ? trail : [],
      script: typeof script === "string" ? script : "",
      dice: Array.isArray(dice) ? dice.map(Number) : [],
      unplayed: isObject(unplayed) ? beginning(unplayed) : undefined,
    };
  }
}
