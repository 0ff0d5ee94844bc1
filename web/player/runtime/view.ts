// All that can be seen of a play without making a move.

import type {
  Bundle,
  Ending,
  EventOf,
  GameEvent,
  Kind,
  Paragraph,
  Variable,
  Volume,
} from "./format";
import type { Machine } from "./machine";
import type { Choice, DiceWanted } from "./offers";
import { last, type Story } from "./state";

export function isStuck({ offer, state }: Machine): boolean {
  const { choices, secrets, dice, number } = offer;
  return !(state.ending || choices.length || secrets.length || dice || number);
}

/** The instruction that comes last before choices on cells, and so is the question. */
export function captionOf({ events, offer }: Machine): EventOf<"text"> | undefined {
  const event = last(events);
  const isInstruction = event?.type === "text" && event.style === "instruction";
  return isInstruction && offer.choices.some(({ cell }) => cell) ? event : undefined;
}

export class View {
  readonly bundle: Bundle;
  protected readonly story: Story;
  protected readonly visited: string[] = [];

  constructor(readonly machine: Machine) {
    this.story = machine.story;
    this.bundle = machine.story.bundle;
  }

  /** The book of a series that the reader is in. */
  get book(): Volume {
    return this.story.bookOf(this.paragraph.id);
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
    return isStuck(this.machine);
  }

  get diceWanted(): DiceWanted | null {
    return this.machine.offer.dice;
  }

  /** The least and the most that `turnTo` takes in answer to a rule's question. */
  get numberWanted(): [number, number] | null {
    return this.machine.offer.number;
  }

  /** What the reader has been shown since the last move. */
  get events(): readonly GameEvent[] {
    return this.machine.events;
  }

  get caption(): EventOf<"text"> | undefined {
    return captionOf(this.machine);
  }

  get unusedDice(): number[] {
    return [...this.machine.dice.given];
  }

  private get hasStartValues(): boolean {
    return this.machine.state.starts.size > 0 || this.story.stored.length === 0;
  }

  /** A derived stat is 0 until the start is rolled. */
  score({ id, formula }: Variable): number {
    const { values } = this.machine.state;
    const isDerived = formula !== undefined && this.hasStartValues;
    return Number((isDerived ? this.machine.value(["get", id]) : values.get(id)) ?? 0);
  }

  /** Those of one kind, with their values. */
  sheet(kind: Kind): [Variable, number][] {
    return this.story.visible(kind).map((each) => [each, this.score(each)]);
  }

  /** The live picture of the game: `map`, `text` and `row` events. */
  board(): GameEvent[] {
    const { board } = this.bundle;
    if (board === undefined || !this.hasStartValues) return [];
    return this.machine.recite(board).filter(({ type }) => ["map", "text", "row"].includes(type));
  }

  /** The rules' own parts of the sheet: each title, with its `text` and `row` events. */
  sections(): [string, GameEvent[]][] {
    const sections = this.hasStartValues ? (this.bundle.sheet ?? []) : [];
    return sections.map(({ title, routine }) => [title, this.machine.recite(routine)]);
  }
}
