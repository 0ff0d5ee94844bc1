// One edition of the book, played as far along the recording as it allows.

import { Session, type Turn } from "../../../player/page/session";
import { nextQuestion } from "../../../player/page/start-questions";
import { Dice } from "../../../player/runtime/dice";
import { type Message, message, TurntoError } from "../../../player/runtime/errors";
import type { GameOptions } from "../../../player/runtime/game";
import { newState, Story } from "../../../player/runtime/state";
import type { Edition, HaltReason, Played, Script } from "../protocol";
import { DraftGame, DraftMachine } from "./machine";
import { actionOf, recognise, typing } from "./matching";
import type { Action, Move, Recording, Segment } from "./recording";
import { bookOf, givenIn, withSetup } from "./setup";

/** A fight that an edit has made longer is settled; this many tries are for one that asks on. */
const MOST_PAUSES = 1000;
/** After a move by hand, a stopped replay looks this far ahead for where to go on. */
const MOVES_PASSED_OVER = 3;

/** A move of the recording as it went this time. */
interface ReplayedMove {
  /** Null if this edition had no need of it. */
  action: Action | null;
  dice: number[];
  /** How many turns there were before it. */
  turns: number;
}

export class DraftSession extends Session {
  game: DraftGame | null = null;
  haltReason: HaltReason | null = null;
  readonly made: ReplayedMove[] = [];
  private openingDice: number[] = [];
  private turns: Turn[] = [];

  constructor(
    readonly edition: Edition,
    readonly recording: Recording,
  ) {
    super(edition.bundle);
  }

  override get canUndo(): boolean {
    return this.made.length > 0;
  }

  get next(): Move | undefined {
    return this.recording.moves[this.made.length];
  }

  /** `dice` come before any others, as a walk's do. */
  override begin({ book = this.recording.book, dice }: GameOptions = {}): void {
    const { recording, bundle } = this;
    recording.book = book;
    const question = nextQuestion(this.story, { book: bookOf(bundle, recording), realDice: false });
    if (question) {
      this.play = { game: null, question, turns: [], fault: null };
      return;
    }
    const { opening, seed } = recording;
    const ours = withSetup(bundle, recording);
    const machine = new DraftMachine(new Story(ours), newState(), new Dice(seed, dice));
    const options = { book: bookOf(bundle, recording), realDice: opening.isReal };
    this.openingDice = this.rolling(machine, opening, () => {
      this.game = new DraftGame(ours, { ...options, paced: opening.isPaced }, machine);
      this.addTurn(this.game);
    });
    this.publish();
  }

  /** Makes the next move of the recording, if it is wanted and still applies. */
  advance(): boolean {
    const { game, next: move, recording } = this;
    this.haltReason = null;
    if (!game || !move || this.made.length >= recording.wanted) return false;
    const { kind } = move.action;
    if (kind !== "pause" && kind !== "dice") this.settle(game);
    const action = recognise(game, move);
    const isNeedless = kind === "pause" || kind === "dice" || (kind === "set" && action === "gone");
    if (typeof action === "string" && isNeedless && action !== "fault" && action !== "wants-dice") {
      this.made.push({ action: null, dice: [], turns: this.turns.length });
    } else if (typeof action === "string") {
      this.haltReason = action;
    } else if (this.make(game, move, action)) {
      this.haltReason = "wants-dice";
    }
    this.publish();
    return this.haltReason === null;
  }

  /** Records a walk's moves as it plays them. False if one could not be made. */
  follow({ choose, dice }: Script): boolean {
    this.begin({ dice });
    const { game } = this;
    const isWhole = choose.every((step) => {
      const action = game && this.scripted(game, step);
      return action && !this.record(action, false);
    });
    if (game) game.machine.dice.given = [];
    return isWhole;
  }

  override choose(number: number): void {
    const { game, play } = this;
    const answer = play.question?.answers[number - 1];
    const choice = game?.choices[number - 1];
    if (answer) this.begin(answer.options);
    else if (game && choice) this.record(actionOf(game, choice));
  }

  override turnTo(number: number): Message | null {
    const action = this.game && typing(this.game, number);
    if (action) return this.record(action);
    const [low = 0, high = 0] = this.game?.numberWanted ?? [];
    return message("number-out-of-range", { low, high });
  }

  override enterDice(dice: number[]): Message | null {
    return this.record({ kind: "dice", dice, hurries: false });
  }

  override letProgramRoll(hurries: boolean): void {
    const { game } = this;
    if (!game?.diceWanted) return;
    const { dice: length, sides } = game.diceWanted;
    const dice = Array.from({ length }, () => game.machine.dice.generate(sides));
    this.record({ kind: "dice", dice, hurries });
  }

  amend(key: string, value: number): void {
    if (this.game?.canAmend) this.record({ kind: "set", key, value });
  }

  override undo(): void {
    this.rewind(
      Math.max(
        this.made.findLastIndex(({ action }) => action),
        0,
      ),
    );
  }

  rewind(count: number): void {
    const turns = this.made.splice(count)[0]?.turns ?? this.turns.length;
    for (const _ of this.turns.splice(turns)) this.game?.undo();
    this.recording.wanted = this.made.length;
    this.haltReason = null;
    this.publish();
  }

  /** A walk has no pauses and enters no dice, so what they rolled goes with the move before. */
  played(): Played {
    const { bundle, recording } = this;
    const moves: Played["moves"] = [];
    const dice = [...this.openingDice];
    for (const made of this.made) {
      const { action } = made;
      if (action && action.kind !== "pause" && action.kind !== "dice") {
        const [key, value] = [
          "key" in action ? action.key : "",
          "value" in action ? action.value : 0,
        ];
        moves.push({ kind: action.kind, key, value, dice: [] });
      }
      (moves.at(-1)?.dice ?? dice).push(...made.dice);
    }
    const { start } = recording;
    return {
      book: bookOf(bundle, recording),
      start,
      given: givenIn(bundle, recording),
      dice,
      moves,
    };
  }

  private scripted(game: DraftGame, step: string): Action | undefined {
    const [, key, value] = /^(.+)=(-?\d+)$/.exec(step) ?? [];
    if (key) return game.canAmend ? { kind: "set", key, value: Number(value) } : undefined;
    if (step.startsWith("@")) return typing(game, Number(step.slice(1)));
    const choice = game.choices[Number(step) - 1];
    return choice && actionOf(game, choice);
  }

  /** A move by hand. Gives the reason if it is refused. */
  private record(action: Action, isPaced = true): Message | null {
    const { game, recording, next, made } = this;
    if (!game || game.machine.fault) return null;
    const isSame = next && JSON.stringify(recognise(game, next)) === JSON.stringify(action);
    const { id: at, name: from } = game.paragraph;
    const segment = isSame ? next : { dice: [], isPaced };
    const move = { ...segment, action, at, from, isReal: game.realDice };
    const rest = recording.moves.slice(made.length + (isSame ? 1 : 0));
    const done = recording.moves.slice(0, made.length);
    const refusal = this.make(game, move, action);
    if (refusal) return refusal;
    const kept = isSame || action.kind === "set" ? rest : this.stillAhead(game, rest);
    recording.moves = [...done, move, ...kept];
    recording.wanted = made.length;
    recording.isReal = game.realDice;
    this.haltReason = null;
    this.publish();
    return null;
  }

  /** A way round an edit may lead back to the old play. A change of mind forgets it. */
  private stillAhead(game: DraftGame, rest: Move[]): Move[] {
    const applies = (move: Move) => typeof recognise(game, move) !== "string";
    const at = this.haltReason ? rest.slice(0, MOVES_PASSED_OVER).findIndex(applies) : -1;
    return at < 0 ? [] : rest.slice(at);
  }

  private make(game: DraftGame, move: Move, action: Action): Message | null {
    const turns = this.turns.length;
    const { id: at, name: from } = game.paragraph;
    game.realDice = move.isReal;
    game.machine.paced = move.isPaced;
    // The transcript is set after the replay, and must still know which lines were questions.
    if (game.caption) game.answered.add(game.caption);
    try {
      const dice = this.rolling(game.machine, move, () => perform(game, action));
      this.made.push({ action, dice, turns });
      this.addTurn(game);
      // A line that is half typed is nothing to know the move by.
      if (!game.machine.fault) Object.assign(move, { action, at, from });
      return null;
    } catch (error) {
      if (error instanceof TurntoError) return error.reason;
      throw error;
    }
  }

  /** Whatever pauses the recording does not know of are passed, as part of the move before. */
  private settle(game: DraftGame): void {
    const dice = this.made.at(-1)?.dice ?? this.openingDice;
    for (let tries = 0; game.isAtPause && tries < MOST_PAUSES; tries++) {
      dice.push(...this.rolling(game.machine, { dice: [] }, () => game.choose(2)));
      this.addTurn(game);
    }
  }

  /** Dice that are not rolled this time are kept, for when the edit is undone. */
  private rolling(
    machine: DraftMachine,
    segment: Pick<Segment, "dice">,
    play: () => void,
  ): number[] {
    machine.spare = [...segment.dice];
    machine.rolled = [];
    play();
    segment.dice = [...machine.rolled, ...machine.spare];
    return machine.rolled.map(({ value }) => value);
  }

  private addTurn({ events }: DraftGame): void {
    const { standInMark } = this.edition;
    this.turns.push(
      events.filter((each) => each.type !== "enter" || !each.paragraph.includes(standInMark)),
    );
  }

  private publish(): void {
    const { game } = this;
    if (!game) return;
    game.realDice = this.recording.isReal;
    this.play = { game, turns: [...this.turns], fault: game.machine.fault };
  }
}

function perform(game: DraftGame, action: Action): void {
  switch (action.kind) {
    case "choice":
      game.choose(game.choices.findIndex(({ key }) => key === action.key) + 1);
      break;
    case "pause":
      game.choose(action.settles ? 2 : 1);
      break;
    case "set":
      game.amend(action.key, action.value);
      break;
    case "secret":
    case "amount":
      game.turnTo(action.value);
      break;
    case "dice":
      if (action.hurries) game.hurryWith(action.dice);
      else game.enterDice(action.dice);
  }
}
