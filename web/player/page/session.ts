// What the reader has played since the page opened. Moves, restarts and loads can all be undone.

import { type Message, TurntoError } from "../runtime/errors";
import type { Bundle, GameEvent, Save } from "../runtime/format";
import { Game, type GameOptions } from "../runtime/game";
import { last, Story } from "../runtime/state";
import { nextQuestion, type Question } from "./start-questions";

/** The events of one move. */
export type Turn = readonly GameEvent[];

interface Play {
  /** Null while there is a question to answer, or if the book could not even begin. */
  readonly game: Game | null;
  readonly question?: Question;
  readonly turns: readonly Turn[];
  /** Why the last move failed. The game itself stands as it did before that move. */
  readonly fault: Message | null;
  /** What it was begun with, until the first move. A loaded game has none. */
  readonly unplayed?: GameOptions;
}

interface Step {
  /** The game before the step, so that undo can outlive the page. */
  save: unknown;
  takeBack(): void;
}

const STEPS_SAVED = 10;

function reason(error: unknown): Message {
  if (error instanceof TurntoError) return error.reason;
  throw error;
}

/** A save plays its paragraph again all at once, and on a board that may be hundreds of moves. */
function byMove(events: Turn): Turn[] {
  const turns: GameEvent[][] = [[]];
  for (const event of events) {
    if (event.type === "picked") turns.push([]);
    last(turns)?.push(event);
  }
  return turns;
}

export class Session {
  play: Play = { game: null, turns: [], fault: null };
  readonly story: Story;
  private steps: Step[] = [];

  constructor(readonly bundle: Bundle) {
    this.story = new Story(bundle);
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  /** The saves from before the last few steps, oldest first. */
  get earlierSaves(): unknown[] {
    return this.steps.map((step) => step.save).filter(Boolean);
  }

  save(): Save | undefined {
    return this.play.game?.save();
  }

  begin(options: GameOptions): void {
    const question = nextQuestion(this.story, options);
    try {
      this.change(question ? { game: null, question, turns: [], fault: null } : this.open(options));
    } catch (error) {
      this.change({ game: null, turns: [], fault: reason(error) });
    }
  }

  /** Throws, and changes nothing, if the save is refused. */
  load(save: unknown): void {
    this.change(this.open({ save }));
  }

  /** For a page that has just opened. Throws if the save is refused. */
  resume(options: GameOptions, trail: unknown[]): void {
    this.play = this.open(options);
    this.steps = trail.map((earlier) => ({
      save: earlier,
      takeBack: () => {
        this.play = this.open({ save: earlier });
      },
    }));
  }

  choose(number: number): void {
    const answer = this.play.question?.answers[number - 1];
    const choice = this.play.game?.choices[number - 1];
    if (answer) this.begin(answer.options);
    if (choice) this.move(choice.text, (game) => game.choose(number));
  }

  /** Gives the reason if the number is refused. */
  turnTo(number: number): Message | null {
    const refusals = ["errors.no-secret", "errors.number-out-of-range"];
    return this.move(String(number), (game) => game.turnTo(number), refusals);
  }

  /** Gives the reason if the dice are refused. */
  enterDice(dice: number[]): Message | null {
    return this.move(dice.join(" "), (game) => game.enterDice(dice), ["errors.impossible-die"]);
  }

  letProgramRoll(toTheEnd: boolean): void {
    this.move("", (game) => game.letProgramRoll(toTheEnd));
  }

  /** Throws if the step is from an earlier edition of the book, and no longer loads. */
  undo(): void {
    this.steps.pop()?.takeBack();
  }

  private open(options: GameOptions): Play {
    const game = new Game(this.bundle, { ...options, paced: true });
    const unplayed = options.save === undefined ? options : undefined;
    const isLong = this.bundle.board !== undefined && !unplayed;
    return { game, turns: isLong ? byMove(game.events) : [game.events], fault: null, unplayed };
  }

  private change(play: Play, save = this.save(), undoMove = () => {}): void {
    const before = this.play;
    this.play = play;
    if (!before.game && !before.question) return;
    const takeBack = () => {
      undoMove();
      this.play = before;
    };
    // A failed move changed nothing, so a reloaded page has nothing to take back.
    this.steps.push({ save: play.fault && play.game ? null : save, takeBack });
    const old = this.steps[this.steps.length - 1 - STEPS_SAVED];
    if (old) old.save = null;
  }

  /** `refusals` are the reader's slips, which change nothing. Any other failure is the book's. */
  private move(text: string, act: (game: Game) => void, refusals: string[] = []): Message | null {
    const { game, turns, fault } = this.play;
    if (!game || fault) return null;
    const save = game.save();
    try {
      act(game);
    } catch (error) {
      const cause = reason(error);
      if (refusals.includes(cause.key)) return cause;
      const turn: Turn = text ? [{ type: "picked", text }] : [];
      this.change({ game, turns: [...turns, turn], fault: cause });
      return null;
    }
    this.change({ game, turns: [...turns, game.events], fault: null }, save, () => game.undo());
    return null;
  }
}
