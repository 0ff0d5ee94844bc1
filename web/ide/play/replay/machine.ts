// The interpreter for a draft: it remembers its dice, and stops at a fault rather than undoing it.

import { Dice, NeedsDice } from "../../../player/runtime/dice";
import { Fault, type Message, TurntoError } from "../../../player/runtime/errors";
import type { GameEvent, Page, Value } from "../../../player/runtime/format";
import { Game } from "../../../player/runtime/game";
import { Machine } from "../../../player/runtime/machine";
import { NOTHING } from "../../../player/runtime/offers";
import { copyState, sourceOf, topOf } from "../../../player/runtime/state";
import type { RecordedDie } from "./recording";
import { SETTING, setting } from "./setup";

/** The limit on operations is not enough where each of them fills a long list. */
const LONGEST_MOVE_MS = 2000;
/** A move with so few is not running away, however slow the computer. */
const STEPS_NEVER_TIMED = 200;
/** So much of an endless loop's text is shown. */
const EVENTS_OF_A_LOOP = 24;
const LOOPS = ["errors.endless", "errors.runaway", "errors.too-many-detours"];

class TimedMachine extends Machine {
  private began = 0;

  protected override step(): void {
    if (this.steps === STEPS_NEVER_TIMED) this.began = performance.now();
    const isTimed = this.steps > STEPS_NEVER_TIMED && this.steps % 8 === 0;
    if (isTimed && performance.now() - this.began > LONGEST_MOVE_MS) {
      throw new Fault(this.state.calls.length ? "runaway" : "endless");
    }
    super.step();
  }

  protected override twin(): Machine {
    return new TimedMachine(this.story, copyState(this.state), new Dice(0));
  }
}

export class DraftMachine extends TimedMachine {
  /** Why play has stopped. What was shown before it is still in `events`. */
  fault: Message | null = null;
  /** The dice that this move rolled last time, less those that it has rolled again. */
  spare: RecordedDie[] = [];
  rolled: RecordedDie[] = [];
  /** The sheet on entering the first paragraph. */
  firstValues: ReadonlyMap<string, Value> | null = null;

  override goOn(): void {
    try {
      super.goOn();
    } catch (error) {
      if (!(error instanceof TurntoError) || error.name !== "PlayError") throw error;
      this.fault = error.reason;
      this.offer = NOTHING;
      const { cause } = error.reason.values;
      if (typeof cause === "object" && LOOPS.includes(cause.key)) {
        this.events.splice(EVENTS_OF_A_LOOP);
      }
    }
  }

  /** The transcript reads pages over again. A fault in them is not to take the play with it. */
  override read(pages: readonly Page[]): GameEvent[] {
    try {
      return super.read(pages);
    } catch (error) {
      if (error instanceof TurntoError) return [];
      throw error;
    }
  }

  override arrive(): void {
    this.firstValues ??= new Map(this.state.values);
    super.arrive();
  }

  override roll(count: number, sides: number): number {
    const { dice, purpose } = this;
    let total = 0;
    for (let done = 0; done < count; done++) {
      const isOurs = !dice.typed.length && (!dice.real || this.state.hurried);
      if (!isOurs && !dice.typed.length) throw new NeedsDice(count - done, sides);
      const at = this.spare.findIndex((die) => die.sides === sides && die.purpose === purpose);
      const [old] = at < 0 ? [] : this.spare.splice(at, 1);
      if (old && isOurs) {
        // The generator moves on as it did, so that later moves roll as they would have.
        dice.drawn++;
        dice.typed = [old.value];
      }
      const value = super.roll(1, sides);
      this.rolled.push({ sides, value, purpose });
      total += value;
    }
    return total;
  }

  protected override step(): void {
    const before = this.rolled.length;
    try {
      super.step();
    } catch (error) {
      if (error instanceof NeedsDice) this.rolled.length = before;
      throw error;
    }
  }

  /** What the author changes on the sheet is no mechanic's doing. */
  protected override get mark(): { mark?: number } {
    return this.state.calls.some(({ routine }) => routine.id === SETTING) ? {} : super.mark;
  }

  private get purpose(): string {
    if (this.starting) return `start ${this.starting}`;
    const top = topOf(this.state);
    return "routine" in top ? top.routine.id : (sourceOf(top).code[top.position - 1]?.op ?? "");
  }
}

export class DraftGame extends Game {
  declare readonly machine: DraftMachine;

  get isAtPause(): boolean {
    return this.machine.offer.kind === "pause";
  }

  /** A walk has no pauses and no real dice, so it could not say that the sheet changed there. */
  get canAmend(): boolean {
    return !(this.machine.fault || this.ending || this.isAtPause || this.diceWanted);
  }

  /** The rules react, and then the operation that was waiting is done again. */
  amend(variable: string, value: number): void {
    const { machine } = this;
    this.move(() => {
      topOf(machine.state).position--;
      machine.pushCall(setting([[variable, value]]), []);
      machine.goOn();
    });
  }

  /** Dice that the program rolled for a reader who has real ones. */
  hurryWith(dice: number[]): void {
    const { machine } = this;
    this.move(() => {
      machine.state.hurried = machine.state.calls.length > 0;
      machine.dice.typed = [...machine.dice.typed, ...dice];
      machine.goOn();
    });
  }

  override undo(): void {
    super.undo();
    this.machine.fault = null;
  }
}
