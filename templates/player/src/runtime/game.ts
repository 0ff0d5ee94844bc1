// One reader's play: the machine, with the path so far, undo and saves.

import { Dice } from "./dice";
import { type Message, message, TurntoError } from "./errors";
import type { Bundle, Ending, GameEvent, Kind, Paragraph, Save, Variable } from "./format";
import { type Choice, Machine, type Offer } from "./machine";
import { restoreState, stateToSave } from "./saves";
import { copyState, newState, type State, Story } from "./state";
import { checkSave } from "./validation";

/** The state on arrival at the current paragraph, and what the reader has done there since. */
interface Checkpoint {
  readonly state: State;
  readonly moves: readonly string[];
  readonly dice: readonly number[];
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
}

/** A play of a bundle. A move that throws leaves the game as it was. */
export class Game {
  /** What in the save no longer fitted the book. */
  notices: Message[] = [];
  readonly machine: Machine;
  private readonly story: Story;
  private readonly history: Moment[] = [];
  private visited: string[] = [];
  private checkpoint: Checkpoint = { state: newState(), moves: [], dice: [] };
  private eventsRecorded = 0;

  constructor(
    readonly bundle: Bundle,
    { seed = 0, dice = [], save }: GameOptions = {},
  ) {
    this.story = new Story(bundle);
    this.machine = new Machine(this.story, newState(), new Dice(seed, dice));
    this.machine.onArrival = () => this.arrived();
    if (save === undefined) {
      this.machine.rollStartValues();
      this.machine.begin(bundle.books[0]);
    } else {
      this.load(checkSave(this.story, save));
    }
    this.recordDice();
  }

  get paragraph(): Paragraph {
    return this.machine.frame.paragraph;
  }

  /** The name of every paragraph entered or returned to. */
  get path(): string[] {
    return this.visited.map((id) => this.story.paragraph(id).name);
  }

  get ending(): Ending | null {
    return this.machine.state.ending;
  }

  /** The open choices; `choose(1)` picks the first. */
  get choices(): readonly Choice[] {
    return this.machine.offer.choices;
  }

  get closedChoices(): readonly Choice[] {
    return this.machine.offer.closed;
  }

  get stuck(): boolean {
    return !this.ending && !this.choices.length && !this.machine.offer.secrets.length;
  }

  /** What the reader has been shown since the last move. */
  get events(): readonly GameEvent[] {
    return this.machine.events;
  }

  get unusedDice(): number[] {
    return [...this.machine.dice.given];
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  sheet(kind: Kind): [Variable, number][] {
    const variables = this.bundle.variables.filter((variable) => variable.kind === kind);
    return variables.map((each) => [each, this.machine.state.values.get(each.id) ?? 0]);
  }

  /** Pick an open choice, counting from 1. */
  choose(number: number): void {
    const choice = this.choices[number - 1];
    if (!choice) {
      const values = { number, count: this.choices.length, paragraph: this.paragraph.name };
      const phrase = this.ending ? "story-over" : "choice-not-open";
      throw new TurntoError("MoveError", message(phrase, values));
    }
    this.move(() => this.pick(choice));
  }

  /** Type the number of a secret paragraph. */
  turnTo(number: number): void {
    const { secrets } = this.machine.offer;
    const target = secrets.find((id) => this.story.paragraph(id).number === number);
    if (target === undefined) {
      const values = { number, paragraph: this.paragraph.name };
      throw new TurntoError("MoveError", message("no-secret", values));
    }
    this.move(() => this.machine.followSecret(target));
  }

  /** Take back the last move. The dice go back too, so the same move rolls the same. */
  undo(): void {
    const moment = this.history.pop();
    if (!moment) throw new TurntoError("MoveError", message("nothing-to-undo"));
    const { pathLength, checkpoint, ...machine } = moment;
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
      dice: [...this.checkpoint.dice],
      seed: this.machine.dice.seed,
      drawn: this.machine.dice.drawn,
    };
  }

  private move(play: () => void): void {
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
    this.eventsRecorded = 0;
    try {
      play();
    } catch (error) {
      this.undo();
      throw error;
    }
    this.recordDice();
  }

  private pick(choice: Choice): void {
    this.checkpoint = { ...this.checkpoint, moves: [...this.checkpoint.moves, choice.key] };
    this.machine.pick(choice);
  }

  private arrived(): void {
    this.visited.push(this.paragraph.id);
    this.checkpoint = { state: copyState(this.machine.state), moves: [], dice: [] };
    this.eventsRecorded = this.events.length;
  }

  private recordDice(): void {
    const fresh = this.events.slice(this.eventsRecorded);
    const rolled = fresh.flatMap((event) => (event.type === "roll" ? event.dice : []));
    const dice = [...this.checkpoint.dice, ...rolled.map((die) => die.value)];
    this.checkpoint = { ...this.checkpoint, dice };
    this.eventsRecorded = this.events.length;
  }

  private load(save: Save): void {
    const { machine } = this;
    const { given } = machine.dice;
    // Names that were declared after the save was made take their start values.
    machine.dice = new Dice(save.seed);
    machine.rollStartValues();
    this.notices = restoreState(this.story, save, machine.state);
    machine.settle();
    machine.events = [];
    machine.dice = new Dice(save.seed, [], save.drawn);
    machine.dice.replayed = [...save.dice];
    this.visited = save.path.filter((id) => this.story.paragraphs.has(id));
    machine.resume();
    for (const key of save.moves) {
      const choice = this.choices.find((each) => each.key === key);
      if (!choice) {
        this.notices.push(message("save-paragraph-changed", { paragraph: this.paragraph.name }));
        break;
      }
      this.pick(choice);
    }
    machine.dice.replayed = [];
    machine.dice.given = given;
  }
}
