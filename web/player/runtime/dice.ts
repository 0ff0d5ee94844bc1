// The dice: those that were given, and after them the specified generator.

import { message, TurntoError } from "./errors";

/** The generator's number at `index` (from 0), scaled to 0 … bound - 1. This is Mulberry32. */
export function draw(seed: number, index: number, bound: number): number {
  let mixed = (seed + Math.imul(index + 1, 0x6d2b79f5)) | 0;
  mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) * bound) / 2 ** 32);
}

export function possibleDie(value: number, sides: number): number {
  if (Number.isInteger(value) && value >= 1 && value <= sides) return value;
  throw new TurntoError("MoveError", message("impossible-die", { value, sides }));
}

/** The reader rolls real dice, and has not yet entered these. */
export class NeedsDice {
  constructor(
    readonly count: number,
    readonly sides: number,
  ) {}
}

export class Dice {
  readonly seed: number;
  given: number[];
  /** A save's dice. The book may have changed, so one that does not fit is no error. */
  replayed: number[] = [];
  /** Real dice that the reader has entered ahead of their use. */
  typed: number[] = [];
  /** All that have been rolled since the last arrival, for the save. */
  used: number[] = [];
  real = false;

  constructor(
    seed: number,
    given: readonly number[] = [],
    public drawn = 0,
  ) {
    this.seed = seed >>> 0;
    this.given = [...given];
  }

  copy(): Dice {
    const { replayed, typed, used, real } = this;
    const queues = { replayed: [...replayed], typed: [...typed], used: [...used], real };
    return Object.assign(new Dice(this.seed, this.given, this.drawn), queues);
  }

  nextKnown(sides: number): number | null {
    const replayed = this.replayed.shift();
    if (replayed !== undefined && replayed >= 1 && replayed <= sides) return replayed;
    const value = this.typed.shift() ?? this.given.shift();
    return value === undefined ? null : possibleDie(value, sides);
  }

  generate(sides: number): number {
    return draw(this.seed, this.drawn++, sides) + 1;
  }
}
