// What a save needs of the past: the path, the last arrival, and the moves made since.

import { present } from "./errors";
import type { GameEvent, Volume } from "./format";
import type { Machine } from "./machine";
import { type Choice, choicesOf } from "./offers";
import { copyState, newFrame, newState, type State } from "./state";
import { captionOf } from "./view";

/** The state on arrival at the current paragraph, and what the reader has done there since. */
export interface Checkpoint {
  readonly state: State;
  readonly moves: readonly string[];
  /** False until the first arrival, when there is no state yet but the paragraph to come. */
  readonly begun: boolean;
}

/** Makes moves in a machine, and notes them. */
export class Journal {
  checkpoint: Checkpoint = { state: newState(), moves: [], begun: true };

  constructor(
    readonly machine: Machine,
    readonly path: string[],
    private readonly answered: WeakSet<GameEvent>,
  ) {
    machine.onArrival = () => this.arrived();
  }

  begin(book: Volume): void {
    const frames = [newFrame(this.machine.story.paragraph(present(book.start)))];
    this.checkpoint = { state: { ...newState(), frames }, moves: [], begun: false };
    this.machine.begin(book);
  }

  pick(choice: Choice): void {
    // Pauses are left out, so that a save loads with or without them.
    if (this.machine.offer.kind !== "pause") this.note(choice.key);
    const caption = captionOf(this.machine);
    if (caption) this.answered.add(caption);
    this.machine.pick(choice);
  }

  answer(number: number): void {
    this.note(`@${number}`);
    // Integers have no -0.
    this.machine.answer(number || 0);
  }

  passPauses(): void {
    const { machine } = this;
    while (machine.offer.kind === "pause") this.pick(machine.offer.choices[0]);
  }

  /** Whether that move could still be made. */
  repeat(key: string): boolean {
    this.passPauses();
    const { offer } = this.machine;
    if (offer.kind === "number" && /^@-?[0-9]{1,16}$/.test(key)) {
      const [low, high] = offer.range;
      const number = Number(key.slice(1));
      const fits = low <= number && number <= high;
      if (fits) this.answer(number);
      return fits;
    }
    const choice = choicesOf(offer).find((each) => each.key === key);
    if (choice) this.pick(choice);
    return choice !== undefined;
  }

  private note(key: string): void {
    this.checkpoint = { ...this.checkpoint, moves: [...this.checkpoint.moves, key] };
  }

  private arrived(): void {
    this.path.push(this.machine.frame.paragraph.id);
    this.checkpoint = { state: copyState(this.machine.state), moves: [], begun: true };
  }
}
