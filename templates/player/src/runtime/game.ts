// One reader's play: the machine, with the path so far, undo and saves.

import { Dice, possibleDie } from "./dice";
import { type Message, message, present, TurntoError } from "./errors";
import type { Bundle, GameEvent, Save, Volume } from "./format";
import { Machine } from "./machine";
import { type Choice, type DiceWanted, GO_ON, type Offer, SETTLE } from "./offers";
import { restoreState, stateToSave } from "./saves";
import { copyState, last, newFrame, newState, type State, Story } from "./state";
import { checkSave } from "./validation";
import { View } from "./view";

/** The state on arrival at the current paragraph, and what the reader has done there since. */
interface Checkpoint {
  readonly state: State;
  readonly moves: readonly string[];
  /** False until the first arrival, when there is no state yet but the paragraph to come. */
  readonly begun: boolean;
}

interface Moment {
  state: State;
  dice: Dice;
  offer: Offer;
  events: GameEvent[];
  pathLength: number;
  checkpoint: Checkpoint;
}

export interface GameOptions {
  seed?: number;
  dice?: readonly number[];
  save?: unknown;
  /** The id of the book to begin in. */
  book?: string;
  /** By default, as the save has it. */
  realDice?: boolean;
  paced?: boolean;
}

function refuse(phrase: string, values?: Message["values"]): never {
  throw new TurntoError("MoveError", message(phrase, values));
}

function wayIn({ waysIn }: Story, wanted?: string): Volume {
  const fold = (name: string) => name.normalize().toLowerCase().replace(/ё/g, "е");
  const book = waysIn.find(({ id }) => wanted === undefined || fold(id) === fold(wanted));
  const books = waysIn.map(({ id }) => id).join(", ");
  return book ?? refuse("no-way-in", { book: wanted ?? "", books });
}

/** A play of a bundle. A move that throws leaves the game as it was. */
export class Game extends View {
  /** What in the save no longer fitted the book. */
  notices: Message[] = [];
  /** The captions that have been answered, those of a save's moves among them. */
  readonly answered = new WeakSet<GameEvent>();
  private readonly history: Moment[] = [];
  private checkpoint: Checkpoint = { state: newState(), moves: [], begun: true };

  constructor(
    bundle: Bundle,
    options: GameOptions = {},
    machine = new Machine(new Story(bundle), newState(), new Dice(options.seed ?? 0, options.dice)),
  ) {
    super(machine);
    const { save, book, realDice, paced = false } = options;
    this.machine.paced = paced;
    this.machine.onArrival = () => this.arrived();
    if (save === undefined) {
      this.realDice = realDice ?? false;
      this.begin(wayIn(this.story, book));
    } else {
      const checked = checkSave(this.story, save);
      this.load(checked, realDice ?? checked.realDice ?? false);
    }
  }

  /** Whether play waits for the reader's own dice. */
  get realDice(): boolean {
    return this.machine.dice.real;
  }

  set realDice(real: boolean) {
    this.machine.dice.real = real;
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  /** Pick an open choice, counting from 1. */
  choose(number: number): void {
    const choice = this.choices[number - 1];
    if (!choice) {
      const values = { number, count: this.choices.length, paragraph: this.paragraph.name };
      refuse(this.ending ? "story-over" : "choice-not-open", values);
    }
    this.move(() => this.pick(choice));
  }

  /** Type a number: that of a secret paragraph, or the one that a rule asks for. */
  turnTo(number: number): void {
    if (this.numberWanted) {
      const [low, high] = this.numberWanted;
      if (!(low <= number && number <= high)) refuse("number-out-of-range", { low, high });
      this.move(() => this.answer(number));
      return;
    }
    const { secrets } = this.machine.offer;
    const target = secrets.find((id) => this.story.paragraph(id).number === number);
    if (target === undefined) refuse("no-secret", { number, paragraph: this.paragraph.name });
    this.move(() => this.machine.followSecret(target));
  }

  /** The reader's own dice. Any beyond those wanted serve the rest of the running rule. */
  enterDice(dice: readonly number[]): void {
    const { sides } = this.wanted();
    this.move(() => {
      // Most ten-sided dice show 0 for 10.
      this.give(dice.map((die) => (die === 0 && sides === 10 ? 10 : die)));
      // One that waits behind a question would otherwise spoil a later move.
      if (!this.diceWanted) for (const die of this.machine.dice.typed) possibleDie(die, sides);
    });
  }

  /** The dice that are wanted now, or all until the running rule is settled. */
  letProgramRoll(toTheEnd = false): void {
    const { machine } = this;
    const { dice, sides } = this.wanted();
    this.move(() => {
      machine.state.hurried = toTheEnd && machine.state.calls.length > 0;
      this.give(Array.from({ length: dice }, () => machine.dice.generate(sides)));
    });
  }

  /** Take back the last move. The dice go back too, so the same move rolls the same. */
  undo(): void {
    const moment = this.history.pop();
    if (!moment) refuse("nothing-to-undo");
    const { pathLength, checkpoint, ...machine } = moment;
    machine.dice.real = this.realDice;
    Object.assign(this.machine, machine);
    this.visited.length = pathLength;
    this.checkpoint = checkpoint;
  }

  /** Plain JSON data, for `new Game(bundle, { save })` or the Python interpreter. */
  save(): Save {
    return {
      ...stateToSave(this.story, this.checkpoint.state),
      path: this.visited.slice(0, -1),
      moves: [...this.checkpoint.moves],
      dice: [...this.machine.dice.used, ...this.machine.dice.typed],
      seed: this.machine.dice.seed,
      drawn: this.machine.dice.drawn,
      begun: this.checkpoint.begun,
      realDice: this.realDice,
    };
  }

  protected move(play: () => void): void {
    const { machine } = this;
    this.history.push({
      state: copyState(machine.state),
      dice: machine.dice.copy(),
      offer: machine.offer,
      events: machine.events,
      pathLength: this.visited.length,
      checkpoint: this.checkpoint,
    });
    machine.events = [];
    try {
      play();
    } catch (error) {
      this.undo();
      throw error;
    }
  }

  private begin(book: Volume): void {
    const frames = [newFrame(this.story.paragraph(present(book.start)))];
    this.checkpoint = { state: { ...newState(), frames }, moves: [], begun: false };
    this.machine.begin(book);
  }

  private recordMove(key: string): void {
    this.checkpoint = { ...this.checkpoint, moves: [...this.checkpoint.moves, key] };
  }

  private pick(choice: Choice): void {
    // Pauses are left out, so that a save loads with or without them.
    if (choice.key !== GO_ON && choice.key !== SETTLE) this.recordMove(choice.key);
    if (this.caption) this.answered.add(this.caption);
    this.machine.pick(choice);
  }

  private answer(number: number): void {
    this.recordMove(`@${number}`);
    // Integers have no -0.
    this.machine.answer(number || 0);
  }

  private wanted(): DiceWanted {
    return this.diceWanted ?? refuse("no-dice-wanted");
  }

  private give(dice: readonly number[]): void {
    this.machine.dice.typed = [...this.machine.dice.typed, ...dice];
    this.machine.goOn();
  }

  private arrived(): void {
    this.visited.push(this.paragraph.id);
    this.checkpoint = { state: copyState(this.machine.state), moves: [], begun: true };
  }

  private load(save: Save, realDice: boolean): void {
    const { machine, story } = this;
    const { given } = machine.dice;
    const { begun = true } = save;
    const { paragraph } = present(last(save.frames));
    if (begun) this.restore(save, paragraph);
    const dice = new Dice(save.seed, [], save.drawn);
    dice.replayed = [...save.dice];
    dice.real = realDice;
    machine.dice = dice;
    const book = story.bookOf(paragraph);
    if (begun) machine.resume();
    else this.begin(book.start === undefined ? wayIn(story) : book);
    if (!save.moves.every((key) => this.replay(key))) {
      this.notices.push(message("save-paragraph-changed", { paragraph: this.paragraph.name }));
    }
    if (machine.state.calls.length && !this.notices.length) {
      // These were typed ahead, for the rule that is still running.
      dice.typed = [...dice.typed, ...dice.replayed];
    }
    dice.replayed = [];
    dice.given = given;
  }

  private restore(save: Save, paragraph: string): void {
    const { machine, story } = this;
    // Names that were declared after the save was made take their start values.
    machine.dice = new Dice(save.seed);
    machine.state.frames = [newFrame(story.paragraph(paragraph))];
    machine.rollStartValues();
    this.notices = restoreState(story, save, machine.state);
    machine.settleAll();
    machine.events = [];
    this.visited = save.path.filter((id) => story.paragraphs.has(id));
  }

  /** Whether that move could still be made. */
  private replay(key: string): boolean {
    while (this.choices[0]?.key === GO_ON) this.pick(this.choices[0]);
    if (this.numberWanted && /^@-?[0-9]{1,16}$/.test(key)) {
      const [low, high] = this.numberWanted;
      const number = Number(key.slice(1));
      const fits = low <= number && number <= high;
      if (fits) this.answer(number);
      return fits;
    }
    const choice = this.choices.find((each) => each.key === key);
    if (choice) this.pick(choice);
    return choice !== undefined;
  }
}
