// Where a reader with real dice says how they fell, by tapping their faces or by typing.

import type { Game } from "../runtime/game";
import type { DiceWanted } from "../runtime/offers";
import { ariaHidden, button, fill, part, set } from "./dom";
import { face } from "./rolls";
import type { Wording } from "./wording";

/** Larger dice are typed. */
const MOST_FACES = 20;

export interface DiceActions {
  /** Why they were refused, or nothing. */
  enterDice(dice: number[]): string;
  letProgramRoll(toTheEnd: boolean): void;
}

export class DiceEntry {
  private readonly field = part<HTMLInputElement>("dice-field");
  private wanted: DiceWanted | null = null;

  constructor(
    private readonly wording: Wording,
    private readonly actions: DiceActions,
  ) {
    part("dice").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    this.field.addEventListener("input", () => this.reply(""));
    part("roll-these").addEventListener("click", () => actions.letProgramRoll(false));
    part("roll-rest").addEventListener("click", () => actions.letProgramRoll(true));
  }

  /** Gives what is wanted in words, or nothing. */
  show(game: Game | null): string {
    const wanted = game?.diceWanted ?? null;
    // The same faces stay, so that the focus does not fall off one between two blows.
    if (wanted && wanted.sides !== this.wanted?.sides) this.showFaces(wanted.sides);
    this.wanted = wanted;
    this.field.value = "";
    this.reply("");
    part("dice").hidden = !wanted;
    if (!game || !wanted) return "";
    const { story, state } = game.machine;
    const request = this.wording.count("dice-wanted", wanted.dice, { sides: wanted.sides });
    const name = wanted.variable && story.variable(wanted.variable).label;
    const words = name ? this.wording.say("dice-for", { request, name }) : request;
    fill(part("dice-title"), [words]);
    part("roll-rest").hidden = part("dice-hint").hidden = !state.calls.length;
    return words;
  }

  private showFaces(sides: number): void {
    const faces = Array.from({ length: sides <= MOST_FACES ? sides : 0 }, (_, index) => {
      const value = index + 1;
      const key = button("face", () => this.tap(value), ariaHidden(face({ sides, value })));
      return set(key, { "aria-label": String(value) });
    });
    fill(part("faces"), faces).hidden = !faces.length;
  }

  /** A phone's keypad has a comma or a point, but no space. */
  private get typed(): string[] {
    return this.field.value.split(/[\s,.;]+/).filter(Boolean);
  }

  private tap(value: number): void {
    this.field.value = [...this.typed, value].join(" ");
    this.reply("");
    if (this.typed.length === this.wanted?.dice) this.submit();
  }

  /** What is refused stays in the field, to be put right. */
  private submit(): void {
    const { typed } = this;
    const readable = typed.length > 0 && typed.every((die) => /^\d{1,9}$/.test(die));
    this.reply(readable ? this.actions.enterDice(typed.map(Number)) : this.wording.say("not-dice"));
  }

  private reply(text: string): void {
    fill(part("dice-reply"), [text]);
    set(this.field, { "aria-invalid": String(Boolean(text)) });
  }
}
