// Runs a bundle's code from one move of the reader to the next. It keeps no history.

import type { Dice } from "./dice";
import { Fault, type Message, message, present, TurntoError } from "./errors";
import { evaluate } from "./expressions";
import {
  type Chapter,
  type Die,
  type Expression,
  type GameEvent,
  type Operation,
  type Outcome,
  type PageOperation,
  plainText,
  type Run,
  type Variable,
  type Volume,
} from "./format";
import { MOST_DETOURS, MOST_STEPS } from "./limits";
import { type Frame, last, newFrame, type State, type Story } from "./state";

/** The key of the choice that drops the others. */
export const READ_ON = "read on";

export interface Choice {
  key: string;
  text: string;
  /** Its guards in words, or nothing. */
  note: string;
  inline: boolean;
  position: number;
}

export interface Offer {
  choices: Choice[];
  closed: Choice[];
  /** The paragraphs whose numbers may be typed. */
  secrets: string[];
}

function emptyOffer(): Offer {
  return { choices: [], closed: [], secrets: [] };
}

function holds({ scores }: Outcome, score: number): boolean {
  return scores.some(([low, high]) => (low ?? score) <= score && score <= (high ?? score));
}

export class Machine {
  events: GameEvent[] = [];
  offer = emptyOffer();
  /** Called when a paragraph is entered or returned to, before any of its code runs. */
  onArrival = () => {};
  private running = false;

  constructor(
    readonly story: Story,
    public state: State,
    public dice: Dice,
  ) {}

  get frame(): Frame {
    return present(last(this.state.frames));
  }

  rollStartValues(): void {
    this.eachVariable(this.story.bundle.variables, ({ id, start, min, max }) => {
      let value = this.value(start, { variable: id });
      if (typeof max === "number") value = Math.min(value, max);
      this.state.values.set(id, typeof min === "number" ? Math.max(value, min) : value);
    });
    this.state.starts = new Map(this.state.values);
    this.settle();
  }

  /** Bring every value within its limits. */
  settle(): void {
    const variables = this.untilSettled(this.story.bundle.variables);
    this.eachVariable(variables, (variable) => this.store(variable));
  }

  begin(book: Volume): void {
    this.state.frames = [newFrame(this.story.paragraph(book.start))];
    this.placingFaults(() => this.openChapter(book.front));
    this.resume();
  }

  /** Play on from the top of the current paragraph, or from the detour that it made. */
  resume(): void {
    this.placingFaults(() => {
      this.arrive();
      this.run();
    });
  }

  pick({ key, text, position }: Choice): void {
    const { frame } = this;
    this.events.push({ type: "picked", text });
    const picked = frame.paragraph.code[position];
    if (key !== READ_ON && picked?.op === "choice") {
      let { waiting } = frame;
      if (!picked.repeat) {
        waiting = waiting.filter((other) => other !== position);
        frame.spent = [...frame.spent, position];
      }
      frame.menus = [...frame.menus, { offer: frame.position - 1, waiting }];
      frame.position = position + 1;
    }
    frame.waiting = [];
    this.placingFaults(() => this.run());
  }

  followSecret(target: string): void {
    const paragraph = this.story.paragraph(target);
    this.events.push({ type: "picked", text: String(paragraph.number) });
    this.state.frames.splice(-1, 1, newFrame(paragraph));
    this.resume();
  }

  showPages(chapter: Chapter): void {
    for (const { title, code } of chapter.pages) {
      this.events.push({ type: "page", title });
      for (const operation of code) this.events.push(this.shown(operation));
    }
  }

  private eachVariable(variables: Iterable<Variable>, work: (variable: Variable) => void): void {
    for (const variable of variables) {
      const explain = (cause: Message) => message("fault-at-start", { cause, name: variable.name });
      this.placingFaults(() => work(variable), explain);
    }
  }

  private placingFaults(work: () => void, explain = (cause: Message) => this.here(cause)): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw new TurntoError("PlayError", explain(message(error.message)));
    }
  }

  private here(cause: Message): Message {
    const { paragraph, position } = this.frame;
    const line = paragraph.code[Math.max(position - 1, 0)]?.line ?? paragraph.line;
    return message("fault", { cause, file: paragraph.file, line, paragraph: paragraph.name });
  }

  private run(): void {
    this.offer = emptyOffer();
    this.running = true;
    for (let steps = 1; this.running; steps++) {
      const { frame } = this;
      const operation = present(frame.paragraph.code[frame.position++]);
      if (steps > MOST_STEPS) throw new Fault("endless");
      this.perform(operation, frame);
    }
  }

  private perform(operation: Operation, frame: Frame): void {
    const { state, story } = this;
    switch (operation.op) {
      case "set":
        this.store(story.variable(operation.variable), this.value(operation.value));
        for (const variable of this.untilSettled(story.movingLimits)) this.store(variable);
        break;
      case "let":
        frame.locals.set(operation.local, this.value(operation.value));
        break;
      case "tick": {
        const { id } = frame.paragraph;
        state.ticks = new Map(state.ticks).set(id, [...(state.ticks.get(id) ?? []), operation.box]);
        break;
      }
      case "if":
        if (!this.value(operation.condition)) frame.position = operation.else;
        break;
      case "skip":
        frame.position = operation.next;
        break;
      case "roll": {
        const score = this.value(operation.value);
        const outcome = operation.outcomes.find((each) => holds(each, score));
        frame.position = outcome?.next ?? operation.else;
        break;
      }
      case "choice":
      case "secret": {
        const position = frame.position - 1;
        if (!frame.spent.includes(position)) frame.waiting = [...frame.waiting, position];
        if (operation.op === "choice") frame.position = operation.next;
        break;
      }
      case "offer":
        this.makeOffer(frame, operation.readOn);
        break;
      case "again": {
        const menu = present(last(frame.menus));
        frame.menus = frame.menus.slice(0, -1);
        frame.position = menu.offer;
        frame.waiting = [...new Set([...menu.waiting, ...frame.waiting])].sort((a, b) => a - b);
        break;
      }
      case "goto":
        state.frames.splice(-1, 1, newFrame(story.paragraph(operation.to)));
        this.arrive();
        break;
      case "detour":
        if (state.frames.length > MOST_DETOURS) throw new Fault("too-many-detours");
        state.frames.push(newFrame(story.paragraph(operation.to)));
        this.arrive();
        break;
      case "return":
        if (state.frames.length === 1) throw new Fault("return-without-detour");
        state.frames.pop();
        this.arrive();
        break;
      case "end":
        state.ending = operation.ending;
        this.events.push({ type: "end", ending: operation.ending });
        this.running = false;
        break;
      default:
        this.events.push(this.shown(operation));
    }
  }

  private makeOffer(frame: Frame, readOn: string | undefined): void {
    const after = frame.position;
    const offer = emptyOffer();
    for (const position of frame.waiting) {
      // A fault in a guard belongs to the guard's own line.
      frame.position = position + 1;
      const waiting = frame.paragraph.code[position];
      if (waiting?.op === "secret") offer.secrets.push(waiting.to);
      if (waiting?.op !== "choice") continue;
      const { key, note = [], inline = false, condition = 1 } = waiting;
      const text = plainText(this.filled(waiting.text));
      const list = this.value(condition) ? offer.choices : offer.closed;
      list.push({ key, text, note: plainText(note), inline, position });
    }
    frame.position = after;
    if (readOn !== undefined) {
      if (!offer.choices.length && !offer.secrets.length) {
        frame.waiting = [];
        return;
      }
      const position = after - 1;
      offer.choices.push({ key: READ_ON, text: readOn, note: "", inline: false, position });
    }
    this.offer = offer;
    this.running = false;
  }

  private value(expression: Expression, about: { variable?: string } = {}): number {
    const dice: Die[] = [];
    const total = evaluate(expression, this.state, (sides) => {
      const value = this.dice.roll(sides);
      dice.push({ sides, value });
      return value;
    });
    if (dice.length) this.events.push({ type: "roll", dice, total, ...about });
    return total;
  }

  private filled(text: Run[]): Run[] {
    return text.map((run) => {
      if (typeof run === "string" || run.value === undefined) return run;
      const { value, ...style } = run;
      return { ...style, text: String(this.value(value)) };
    });
  }

  private shown(operation: PageOperation): GameEvent {
    switch (operation.op) {
      case "text":
        return {
          type: "text",
          style: operation.style ?? "prose",
          text: this.filled(operation.text),
        };
      case "picture":
        return { type: "picture", picture: operation.picture, caption: operation.caption };
      case "break":
        return { type: "break" };
    }
  }

  /** With no `value`, stores again the one that the variable has. */
  private store({ id, min, max }: Variable, value?: number): void {
    const from = present(this.state.values.get(id));
    let to = value ?? from;
    if (max !== undefined) to = Math.min(to, this.value(max));
    to = Math.max(to, this.value(min));
    if (to === from) return;
    this.state.values.set(id, to);
    this.events.push({ type: "change", variable: id, from, to });
  }

  /** Round after round while values change, since a limit may name a later variable. */
  private *untilSettled(variables: Variable[]): Iterable<Variable> {
    for (let round = 0; round < variables.length; round++) {
      const seen = this.events.length;
      yield* variables;
      if (this.events.length === seen) return;
    }
  }

  private openChapter(id: string | undefined): void {
    if (id === undefined || this.state.chapters.includes(id)) return;
    this.state.chapters = [...this.state.chapters, id];
    this.showPages(present(this.story.chapters.get(id)));
  }

  private arrive(): void {
    const { paragraph, position } = this.frame;
    this.openChapter(paragraph.chapter);
    this.events.push({ type: "enter", paragraph: paragraph.id, returning: position > 0 });
    this.onArrival();
  }
}
