// All that can be seen of a play without making a move.

import type {
  Bundle,
  Ending,
  EventOf,
  EventType,
  GameEvent,
  Kind,
  Paragraph,
  Variable,
  Volume,
} from "./format";
import type { Machine } from "./machine";
import { type Choice, choicesOf, type DiceWanted } from "./offers";
import { last, type Story } from "./state";

const ON_BOARD: EventType[] = ["map", "text", "row"];

export function isStuck({ offer, state }: Machine): boolean {
  switch (offer.kind) {
    case "nothing":
      return !state.ending;
    case "choices":
      return !offer.choices.length && !offer.secrets.length;
    case "question":
    case "number":
    case "pause":
    case "dice":
      return false;
  }
}

/** The instruction that comes last before choices on cells, and so is the question. */
export function captionOf({ events, offer }: Machine): EventOf<"text"> | undefined {
  const event = last(events);
  const isInstruction = event?.type === "text" && event.style === "instruction";
  return isInstruction && choicesOf(offer).some(({ cell }) => cell) ? event : undefined;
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
    return choicesOf(this.machine.offer);
  }

  get closedChoices(): readonly Choice[] {
    const { offer } = this.machine;
    return offer.kind === "choices" ? offer.closed : [];
  }

  /** The paragraphs whose numbers may be typed. */
  get secrets(): string[] {
    const { offer } = this.machine;
    return offer.kind === "choices" ? offer.secrets : [];
  }

  get stuck(): boolean {
    return isStuck(this.machine);
  }

  get diceWanted(): DiceWanted | null {
    const { offer } = this.machine;
    return offer.kind === "dice" ? offer.wanted : null;
  }

  /** The least and the most that `turnTo` takes in answer to a rule's question. */
  get numberWanted(): [number, number] | null {
    const { offer } = this.machine;
    return offer.kind === "number" ? offer.range : null;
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
    return this.machine.runRoutine(board).filter(({ type }) => ON_BOARD.includes(type));
  }

  /** The rules' own parts of the sheet: each title, with its `text` and `row` events. */
  sections(): [string, GameEvent[]][] {
    const sections = this.hasStartValues ? (this.bundle.sheet ?? []) : [];
    return sections.map(({ title, routine }) => [title, this.machine.runRoutine(routine)]);
  }
}
