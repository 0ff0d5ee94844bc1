// Runs a bundle's code from one move of the reader to the next. It keeps no history.

import { Dice, NeedsDice } from "./dice";
import { Fault, isStackOverflow, type Message, message, present, TurntoError } from "./errors";
import type { Expression, GameEvent, Operation, Page, Routine, Value, Volume } from "./format";
import { MOST_STEPS } from "./limits";
import { type Choice, NOTHING, READ_ON, SETTLE } from "./offers";
import { perform } from "./operations";
import { Processor } from "./processor";
import { copyState, last, newFrame, type Story, sourceOf, topOf } from "./state";

function startCode(story: Story, book?: Volume): Operation[] {
  const own = new Map(Object.entries(book?.starts ?? {}));
  return story.startOrder.map((variable) => {
    const value = own.get(variable) ?? story.variable(variable).start;
    return { op: "start", variable, value };
  });
}

export function openingRoutine(story: Story, book: Volume): Routine {
  const { onStart = [] } = story.bundle;
  const called = book.hero === undefined ? onStart : [book.hero, ...onStart];
  const code: Operation[] = [
    ...startCode(story, book),
    { op: "started", chapter: book.front },
    ...called.map((routine): Operation => ({ op: "call", routine })),
    { op: "goto", to: present(book.start) },
  ];
  return { id: "", file: "", line: 0, parameters: [], code };
}

export class Machine extends Processor {
  protected steps = 0;

  /** Work out the start values, run the rules' own set-up, and enter the first paragraph. */
  begin(book: Volume): void {
    this.state.frames = [newFrame(this.story.paragraph(present(book.start)))];
    this.zeroValues();
    this.pushCall(openingRoutine(this.story, book), []);
    this.goOn();
  }

  /** The start values alone, for a state that is not going to begin the book. */
  rollStartValues(): void {
    this.zeroValues();
    this.placingFaults(() => {
      for (const operation of startCode(this.story)) perform(this, operation);
    });
    this.state.starts = new Map(this.state.values);
  }

  settleAll(): void {
    this.placingFaults(() => this.settle(this.story.stored));
  }

  /** Play on from the top of the current paragraph, or from the detour that it made. */
  resume(): void {
    this.placingFaults(() => this.arrive());
    this.goOn();
  }

  goOn(): void {
    this.offer = NOTHING;
    this.running = true;
    this.placingFaults(() => {
      while (this.running) this.stepOrWait();
    });
  }

  pick({ key, text, position }: Choice): void {
    const { offer } = this;
    if (offer.kind !== "pause") this.events.push({ type: "picked", text });
    switch (offer.kind) {
      case "choices":
        if (key === READ_ON) this.frame.waiting = [];
        else this.enterChoice(position);
        break;
      case "question":
        this.takeAnswer(present(offer.answers[position]));
        break;
      case "pause":
        this.state.hurried = key === SETTLE;
        break;
      case "nothing":
      case "number":
      case "dice":
        throw new Error(`An offer of ${offer.kind} has no choices.`);
    }
    this.goOn();
  }

  answer(number: number): void {
    this.events.push({ type: "picked", text: String(number) });
    this.takeAnswer(number);
    this.goOn();
  }

  followSecret(target: string): void {
    const paragraph = this.story.paragraph(target);
    this.events.push({ type: "picked", text: String(paragraph.number) });
    this.state.frames.splice(-1, 1, newFrame(paragraph));
    this.resume();
  }

  /** Play is not disturbed, even by dice or a fault. */
  value(expression: Expression): Value {
    return this.aside((twin) => twin.workOut(expression));
  }

  /** What a routine that only shows things would show. */
  runRoutine(routine: string): GameEvent[] {
    return this.aside((twin) => {
      twin.callFunction(routine, []);
      return twin.events;
    });
  }

  read(pages: readonly Page[]): GameEvent[] {
    return this.aside((twin) => {
      twin.showPages(pages);
      return twin.events;
    });
  }

  protected step(): void {
    const top = topOf(this.state);
    const operation = present(sourceOf(top).code[top.position++]);
    if (++this.steps > MOST_STEPS) throw new Fault(this.state.calls.length ? "runaway" : "endless");
    if (operation.mark !== undefined) this.reportMechanic(operation.mark);
    perform(this, operation);
  }

  protected twin(): Machine {
    return new Machine(this.story, copyState(this.state), new Dice(0));
  }

  /** An operation that runs out of dice is taken back, to be begun again when there are more. */
  private stepOrWait(): void {
    const { dice, events } = this;
    const state = dice.real ? copyState(this.state) : this.state;
    const [shown, used] = [events.length, dice.used.length];
    try {
      this.step();
    } catch (need) {
      if (!(need instanceof NeedsDice)) throw need;
      this.state = state;
      dice.typed = [...dice.used.splice(used), ...dice.typed];
      events.length = shown;
      const wanted = { dice: need.count, sides: need.sides, variable: this.starting };
      this.wait({ kind: "dice", wanted });
    }
  }

  private reportMechanic(mark: number): void {
    const latest = last(this.events);
    const isKnown = latest && "mark" in latest && latest.mark === mark;
    if (!isKnown) this.events.push({ type: "mechanic", mark });
  }

  private zeroValues(): void {
    for (const { id } of this.story.stored) this.state.values.set(id, 0);
  }

  private takeAnswer(value: Value): void {
    const top = topOf(this.state);
    const asking = present(sourceOf(top).code[top.position - 1]);
    this.placingFaults(() => this.setLocal(present("into" in asking ? asking.into : ""), value));
  }

  private enterChoice(position: number): void {
    const { frame } = this;
    const picked = frame.paragraph.code[position];
    let { waiting } = frame;
    if (picked?.op === "choice" && !picked.repeat) {
      waiting = waiting.filter((other) => other !== position);
      frame.spent = [...frame.spent, position];
    }
    frame.menus = [...frame.menus, { offer: frame.position - 1, waiting }];
    frame.waiting = [];
    frame.position = position + 1;
  }

  private aside<T>(work: (twin: Machine) => T): T {
    const twin = this.twin();
    return twin.placingFaults(() => work(twin));
  }

  private placingFaults<T>(work: () => T): T {
    this.steps = 0;
    this.work = 0;
    this.starting = null;
    this.thrown = [];
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Fault) && !isStackOverflow(error)) throw error;
      const cause =
        error instanceof Fault ? message(error.message, error.values) : message("too-deep");
      throw new TurntoError("PlayError", this.placed(cause));
    }
  }

  private placed(cause: Message): Message {
    const call = last(this.state.calls.filter(({ routine }) => routine.file));
    if (this.starting && !call) {
      return message("fault-at-start", { cause, name: this.story.variable(this.starting).name });
    }
    const top = call ?? this.frame;
    const { code, file, line: first } = sourceOf(top);
    const line = code[Math.max(top.position - 1, 0)]?.line ?? first;
    return message("fault", { cause, file, line, paragraph: this.frame.paragraph.name });
  }
}
