// One reader's play: the machine, with the path so far, undo and saves.

import { Dice, possibleDie } from "./dice";
import { type Message, message, TurntoError } from "./errors";
import type { Bundle, GameEvent, Save, Volume } from "./format";
import { type Checkpoint, Journal } from "./journal";
import { Loader } from "./loader";
import { Machine } from "./machine";
import type { DiceWanted, Offer } from "./offers";
import { Marks } from "./renames";
import { Restorer } from "./restorer";
import { statesToSave } from "./saves";
import { copyState, newState, type State, Story } from "./state";
import { checkSave } from "./validation";
import { View } from "./view";

interface Snapshot {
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
  private readonly history: Snapshot[] = [];
  private readonly journal = new Journal(this.machine, this.visited, this.answered);
  private knownMarks?: Marks;

  constructor(
    bundle: Bundle,
    options: GameOptions = {},
    machine = new Machine(new Story(bundle), newState(), new Dice(options.seed ?? 0, options.dice)),
  ) {
    super(machine);
    const { save, book, realDice, paced = false } = options;
    this.machine.paced = paced;
    if (save === undefined) {
      this.realDice = realDice ?? false;
      this.journal.begin(wayIn(this.story, book));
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
    this.move(() => this.journal.pick(choice));
  }

  /** Type a number: that of a secret paragraph, or the one that a rule asks for. */
  turnTo(number: number): void {
    if (this.numberWanted) {
      const [low, high] = this.numberWanted;
      if (!(low <= number && number <= high)) refuse("number-out-of-range", { low, high });
      this.move(() => this.journal.answer(number));
      return;
    }
    const target = this.secrets.find((id) => this.story.paragraph(id).number === number);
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
    this.journal.checkpoint = checkpoint;
  }

  /** Plain JSON data, for `new Game(bundle, { save })` or the Python interpreter. */
  save(): Save {
    return {
      ...statesToSave(this.journal.checkpoint.state, this.machine, this.marks),
      path: this.visited.slice(0, -1),
      moves: [...this.journal.checkpoint.moves],
      dice: [...this.machine.dice.used, ...this.machine.dice.typed],
      seed: this.machine.dice.seed,
      drawn: this.machine.dice.drawn,
      begun: this.journal.checkpoint.begun,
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
      checkpoint: this.journal.checkpoint,
    });
    machine.events = [];
    try {
      play();
    } catch (error) {
      this.undo();
      throw error;
    }
  }

  private wanted(): DiceWanted {
    return this.diceWanted ?? refuse("no-dice-wanted");
  }

  private give(dice: readonly number[]): void {
    this.machine.dice.typed = [...this.machine.dice.typed, ...dice];
    this.machine.goOn();
  }

  private get marks(): Marks {
    this.knownMarks ??= new Marks(this.story);
    return this.knownMarks;
  }

  private load(save: Save, realDice: boolean): void {
    const { machine, story } = this;
    const { given } = machine.dice;
    const restorer = new Restorer(story, this.marks, save);
    const book = story.bookOf(restorer.top.paragraph.id);
    const opening = book.start === undefined ? wayIn(story) : book;
    try {
      this.notices = new Loader(this.journal, restorer, opening).load(realDice);
      if (this.notices.length) {
        // The rules may remember something that is gone, and so be unable to draw.
        this.board();
        this.sections();
      }
    } catch (error) {
      if (!(error instanceof TurntoError) || error.name !== "PlayError") throw error;
      const { number } = restorer.top.paragraph;
      throw new TurntoError("SaveError", message("save-cannot-go-on", { number }));
    }
    machine.dice.given = given;
  }
}
