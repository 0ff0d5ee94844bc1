// What the operations work with: the state, the dice, the sheet and the calls.

import { type Dice, NeedsDice } from "./dice";
import { Fault, present } from "./errors";
import { asNumber, asText, evaluate } from "./expressions";
import type {
  Die,
  Expression,
  GameEvent,
  Page,
  PageOperation,
  Routine,
  Run,
  Value,
  Variable,
} from "./format";
import { DEEPEST_CALL, MOST_WORK } from "./limits";
import { mapEvent } from "./maps";
import { NOTHING, type Offer } from "./offers";
import { type Frame, last, type State, type Story, topOf } from "./state";
import { bounded, PARAGRAPH, same, tagged } from "./values";
import { DIE } from "./work";

export abstract class Processor {
  events: GameEvent[] = [];
  offer = NOTHING;
  /** Whether to stop at a rule's pauses. */
  paced = false;
  /** Called when a paragraph is entered or returned to, before any of its code runs. */
  onArrival = () => {};
  /** The variable whose start value or limits are being worked out. */
  starting: string | null = null;
  result: Value = null;
  protected running = false;
  protected work = 0;
  /** The dice not yet shown. */
  protected thrown: Die[] = [];

  constructor(
    readonly story: Story,
    public state: State,
    public dice: Dice,
  ) {}

  /** Do the next operation. */
  protected abstract step(): void;

  get frame(): Frame {
    return present(last(this.state.frames));
  }

  /** For an event: the mark of the mechanic that the paragraph is carrying out, if it is. */
  protected get mark(): { mark?: number } {
    const frame = last(this.state.frames);
    let mark = frame?.paragraph.code[frame.position - 1]?.mark;
    // A story's passage within a rule is a routine, and has marks of its own.
    for (const { routine, position } of this.state.calls) {
      mark = routine.code[position - 1]?.mark ?? mark;
    }
    return mark === undefined ? {} : { mark };
  }

  wait(offer: Offer): void {
    this.offer = offer;
    this.running = false;
  }

  workOut(expression: Expression): Value {
    const total = evaluate(expression, this);
    this.showRoll(total);
    return total;
  }

  number(expression: Expression): number {
    return asNumber(this.workOut(expression), this);
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > MOST_WORK) throw new Fault("overworked");
  }

  roll(count: number, sides: number): number {
    this.spend(count * DIE);
    const { dice } = this;
    let total = 0;
    for (let rolled = 0; rolled < count; rolled++) {
      const known = dice.nextKnown(sides);
      if (known === null && dice.real && !this.state.hurried) {
        throw new NeedsDice(count - rolled, sides);
      }
      const value = known ?? dice.generate(sides);
      dice.used.push(value);
      this.thrown.push({ sides, value });
      total += value;
    }
    return total;
  }

  showRoll(value: Value): void {
    const dice = this.thrown;
    if (!dice.length) return;
    const total = typeof value === "number" ? value : dice.reduce((sum, d) => sum + d.value, 0);
    const about = this.starting ? { variable: this.starting } : this.mark;
    this.events.push({ type: "roll", dice, total, ...about });
    this.thrown = [];
  }

  shown(text: Run[]): Run[] {
    return text.map((run) => {
      if (typeof run === "string" || run.value === undefined) return run;
      const { value: expression, ...style } = run;
      const value = this.workOut(expression);
      const paragraph = tagged(value, PARAGRAPH);
      return { ...style, text: asText(value, this), ...(paragraph ? { paragraph } : {}) };
    });
  }

  /** Whether it changed. */
  store(variable: Variable, value: Value): boolean {
    const { id, kind, hidden, group } = variable;
    const to = kind === "memory" ? bounded(value) : this.withinLimits(variable, value);
    const from = present(this.state.values.get(id));
    this.state.values.set(id, to);
    if (same(to, from)) return false;
    if (kind !== "memory" && !hidden && group === undefined) {
      const change = { variable: id, from: Number(from), to: Number(to) };
      this.events.push({ type: "change", ...change, ...this.mark });
    }
    return true;
  }

  /** Round after round while values change, since a limit may name a later variable. */
  settle(variables: Variable[], atStart = true): Variable[] {
    const changed: Variable[] = [];
    for (const _ of variables) {
      const before = changed.length;
      for (const variable of variables) {
        this.starting = atStart ? variable.id : null;
        const value = present(this.state.values.get(variable.id));
        if (this.store(variable, value)) changed.push(variable);
      }
      if (changed.length === before) break;
    }
    this.starting = null;
    return changed;
  }

  setLocal(name: string, value: Value): void {
    // A paragraph's locals go into saves, and a routine's do not.
    topOf(this.state).locals.set(name, this.state.calls.length ? value : bounded(value));
  }

  pushCall(routine: Routine, values: Value[], into?: string): void {
    if (this.state.calls.length >= DEEPEST_CALL) throw new Fault("too-deep");
    const given = routine.parameters.slice(0, values.length);
    const locals = new Map(given.map((name, index) => [name, values[index] ?? null]));
    this.state.calls.push({ routine, locals, into, position: 0 });
  }

  /** For a routine that never waits for the reader. */
  callFunction(name: string, values: Value[]): Value {
    const depth = this.state.calls.length;
    // The dice of the expression around it are not this routine's to show.
    const { thrown } = this;
    this.thrown = [];
    this.pushCall(this.story.routine(name), values);
    while (this.state.calls.length > depth) this.step();
    this.thrown = thrown;
    return this.result;
  }

  openChapter(id: string | undefined): void {
    if (id === undefined || this.state.chapters.includes(id)) return;
    this.state.chapters = [...this.state.chapters, id];
    this.showPages(this.story.pagesOf(id));
  }

  showPages(pages: readonly Page[]): void {
    const { hurried } = this.state;
    // There is no place in a page at which to wait for the reader's dice.
    this.state.hurried = true;
    for (const { title, code } of pages) {
      this.events.push({ type: "page", title });
      for (const operation of code) this.show(operation);
    }
    this.state.hurried = hurried;
  }

  show(operation: PageOperation): void {
    this.events.push(this.eventOf(operation));
  }

  /** Hurry, and dice typed ahead, last only as long as the rule that they were meant for. */
  endSeries(): void {
    this.state.hurried = false;
    this.dice.typed = [];
  }

  arrive(): void {
    const { paragraph, position } = this.frame;
    if (this.state.calls.length) {
      this.state.calls = [];
      this.endSeries();
    }
    this.openChapter(paragraph.chapter);
    this.events.push({ type: "enter", paragraph: paragraph.id, returning: position > 0 });
    this.dice.used = [];
    this.onArrival();
  }

  private withinLimits({ min, max }: Variable, value: Value): number {
    const number = asNumber(value, this);
    const lowered = max === undefined ? number : Math.min(number, this.number(max));
    return Math.max(lowered, this.number(min));
  }

  private eventOf(operation: PageOperation): GameEvent {
    switch (operation.op) {
      case "text":
        return {
          type: "text",
          style: operation.style ?? "prose",
          text: this.shown(operation.text),
          ...(operation.style === "log" ? this.mark : {}),
        };
      case "row": {
        const cells = operation.cells.map((cell) => this.shown(cell));
        return { type: "row", cells, head: operation.head ?? false };
      }
      case "picture":
        return { type: "picture", picture: operation.picture, caption: operation.caption };
      case "map": {
        const { grid, legend, pieces } = operation;
        return mapEvent(this, this.workOut(grid), this.workOut(legend), this.workOut(pieces));
      }
      case "break":
        return { type: "break" };
    }
  }
}
