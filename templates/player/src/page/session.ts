// What the reader has played since the page opened. Moves, restarts and loads can all be undone.

import { type Message, TurntoError } from "../runtime/errors";
import type { Bundle, GameEvent, Save } from "../runtime/format";
import { Game, type GameOptions } from "../runtime/game";

/** The events of one move. */
export type Turn = readonly GameEvent[];

interface Play {
  /** Null if the book could not even begin. */
  readonly game: Game | null;
  readonly turns: readonly Turn[];
  /** Why the last move failed. The game itself stands as it did before that move. */
  readonly fault: Message | null;
  /** Begun, not loaded, and with no move made. */
  readonly unplayed?: boolean;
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

export class Session {
  play: Play = { game: null, turns: [], fault: null };
  private steps: Step[] = [];

  constructor(readonly bundle: Bundle) {}

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  /** The saves from before the last few steps, oldest first. */
  get trail(): unknown[] {
    return this.steps.map((step) => step.save).filter(Boolean);
  }

  save(): Save | undefined {
    return this.play.game?.save();
  }

  begin(options: GameOptions): void {
    try {
      this.change(this.open(options));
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
    const choice = this.play.game?.choices[number - 1];
    if (choice) this.move(choice.text, (game) => game.choose(number));
  }

  /** False if the number leads nowhere. */
  turnTo(number: number): boolean {
    return this.move(String(number), (game) => game.turnTo(number));
  }

  /** Throws if the step is from an earlier edition of the book, and no longer loads. */
  undo(): void {
    this.steps.pop()?.takeBack();
  }

  private open(options: GameOptions): Play {
    const game = new Game(this.bundle, options);
    return { game, turns: [game.events], fault: null, unplayed: options.save === undefined };
  }

  private change(play: Play, save = this.save(), undoMove = () => {}): void {
    const before = this.play;
    this.play = play;
    if (!before.game) return;
    const takeBack = () => {
      undoMove();
      this.play = before;
    };
    // A failed move changed nothing, so a reloaded page has nothing to take back.
    this.steps.push({ save: play.fault && play.game ? null : save, takeBack });
    const old = this.steps[this.steps.length - 1 - STEPS_SAVED];
    if (old) old.save = null;
  }

  private move(text: string, act: (game: Game) => void): boolean {
    const { game, turns, fault } = this.play;
    if (!game || fault) return false;
    const save = game.save();
    try {
      act(game);
    } catch (error) {
      const cause = reason(error);
      if (cause.key === "errors.no-secret") return false;
      this.change({ game, turns: [...turns, [{ type: "picked", text }]], fault: cause });
      return true;
    }
    this.change({ game, turns: [...turns, game.events], fault: null }, save, () => game.undo());
    return true;
  }
}
