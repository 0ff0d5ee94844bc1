// The dice: those that were given, and after them the specified generator.

import { message, TurntoError } from "./errors";

/** The generator's number at `index` (from 0), scaled to 0 … bound - 1. This is Mulberry32. */
export function draw(seed: number, index: number, bound: number): number {
  let mixed = (seed + Math.imul(index + 1, 0x6d2b79f5)) | 0;
  mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) * bound) / 2 ** 32);
}

export class Dice {
  readonly seed: number;
  given: number[];
  /** A save's dice. The book may have changed, so one that does not fit is no error. */
  replayed: number[] = [];

  constructor(
    seed: number,
    given: readonly number[] = [],
    public drawn = 0,
  ) {
    this.seed = seed >>> 0;
    this.given = [...given];
  }

  copy(): Dice {
    const twin = new Dice(this.seed, this.given, this.drawn);
    twin.replayed = [...this.replayed];
    return twin;
  }

  roll(sides: number): number {
    const replayed = this.replayed.shift();
    if (replayed !== undefined && replayed >= 1 && replayed <= sides) return replayed;
    const value = this.given.shift();
    if (value === undefined) return draw(this.seed, this.drawn++, sides) + 1;
    if (value >= 1 && value <= sides) return value;
    throw new TurntoError("MoveError", message("impossible-die", { value, sides }));
  }
}
