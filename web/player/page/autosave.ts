// Saves after every move, and never over a game that this page did not take up.

import type { Randomness } from "./address";
import { AUTOSAVE, type Entry, type SaveStore } from "./save-store";
import type { Session } from "./session";

export class Autosave {
  /** The stored text that this page has resumed from or written. */
  private mine: string | undefined;

  constructor(
    private readonly store: SaveStore,
    private readonly session: Session,
    /** The address's seed and dice, if any. Only a play with the same ones is resumed. */
    private readonly script: Randomness | null,
  ) {}

  /** False if there is nothing to resume. Throws if the save is refused. */
  resume(): boolean {
    const entry = this.store.own(AUTOSAVE) ?? this.ofAnotherEdition();
    const { script } = this;
    if (!entry || (script && entry.script !== JSON.stringify(script))) return false;
    // A save has only its last paragraph. Beginning again shows the whole opening, as now written.
    const options =
      entry.unplayed === undefined
        ? { save: entry.save, dice: script ? entry.dice : [] }
        : { ...entry.unplayed, ...script };
    this.session.resume(options, entry.trail ?? []);
    this.mine = entry.text;
    return true;
  }

  /** Whether some game has been saved here, or under the book's earlier name. */
  get exists(): boolean {
    return Boolean(this.store.own(AUTOSAVE) ?? this.ofAnotherEdition());
  }

  /** False if the browser would not take it. */
  write(): boolean {
    const { game, unplayed } = this.session.play;
    if (!game) return true;
    // A refused save, or the game of another tab.
    const stored = this.store.own(AUTOSAVE);
    const precious = stored && stored.text !== this.mine && stored.unplayed === undefined;
    if (precious && !this.store.keep(stored)) return false;
    const { seed } = game.machine.dice;
    // Beginning again with another roller would not bring back the same hero.
    const isFresh = unplayed && game.realDice === Boolean(unplayed.realDice);
    const contents = {
      save: game.save(),
      number: game.paragraph.number,
      script: JSON.stringify(this.script),
      unplayed: isFresh ? { seed, book: unplayed.book, realDice: game.realDice } : undefined,
      dice: game.unusedDice,
    };
    const written =
      this.store.write(AUTOSAVE, { ...contents, trail: this.session.earlierSaves }) ||
      this.store.write(AUTOSAVE, contents);
    if (written) this.mine = this.store.own(AUTOSAVE)?.text;
    return written;
  }

  private ofAnotherEdition(): Entry | undefined {
    return this.store.entries().find((entry) => entry.slot === AUTOSAVE && entry.familiar);
  }
}
