// Brings a machine to where a save left off. docs/developers/bundle.md gives the steps.

import { Dice } from "./dice";
import { type Message, present, TurntoError } from "./errors";
import type { Run, Save, SavedCall, SavedNow, Volume } from "./format";
import type { Journal } from "./journal";
import type { Machine } from "./machine";
import { NOTHING } from "./offers";
import { passed } from "./places";
import { within } from "./renames";
import type { Restorer } from "./restorer";
import {
  argumentsOf,
  byKey,
  callsToSave,
  derivedValues,
  inProgress,
  isOnSheet,
  numbers,
  waitsFor,
} from "./saves";
import {
  type Call,
  copyState,
  type Frame,
  isTicked,
  last,
  newFrame,
  newState,
  type State,
} from "./state";
import { has } from "./traits";
import { same } from "./values";
import { isStuck } from "./view";

function hasTicks(state: State, { ticks }: State): boolean {
  return [...ticks].every(([id, keys]) => keys.every((key) => isTicked(state, id, key)));
}

/** Null after a fault of the book's, or a die that no longer fits. */
function attempt<T>(play: () => T): T | null {
  try {
    return play();
  } catch (error) {
    if (error instanceof TurntoError) return null;
    throw error;
  }
}

function unmarked(run: Run): Run {
  if (typeof run === "string") return run;
  const { mark: _, ...rest } = run;
  return rest;
}

export class Loader {
  private readonly machine: Machine;
  private readonly save: Save;
  private readonly begun: boolean;
  private readonly path: string[];
  private readonly moves: string[];
  private readonly arrival: State;

  constructor(
    private readonly journal: Journal,
    private readonly restorer: Restorer,
    /** Where a game that had not begun begins. */
    private readonly book: Volume,
  ) {
    this.machine = journal.machine;
    this.save = restorer.save;
    this.begun = this.save.begun ?? true;
    this.path = restorer.path();
    this.moves = this.save.moves.map((key) => restorer.top.key(key));
    this.arrival = this.restoreArrival();
  }

  load(realDice: boolean): Message[] {
    const { machine } = this;
    const { paced } = machine;
    if (this.save.now) this.comeBack();
    else this.replayUnchecked(realDice);
    // The save may wait for something that this reader leaves to the program.
    machine.dice.real = realDice;
    machine.paced = paced;
    if (machine.offer.kind === "dice" && !realDice) machine.goOn();
    if (!paced) this.journal.passPauses();
    return this.restorer.notices;
  }

  private restoreArrival(): State {
    const { machine, restorer } = this;
    machine.dice = new Dice(this.save.seed);
    const values = new Map(machine.story.stored.map(({ id }) => [id, 0]));
    machine.state = { ...newState(), values, frames: [newFrame(restorer.top.paragraph)] };
    if (!this.begun) return machine.state;
    // Names that were declared after the save was made take their start values.
    machine.rollStartValues();
    return this.settled(restorer.onArrival(machine.state));
  }

  private settled(state: State): State {
    if (this.begun) {
      this.machine.state = state;
      this.machine.settleAll();
    }
    return state;
  }

  private setDice(replayed: number[], real: boolean): Dice {
    const dice = new Dice(this.save.seed, [], this.save.drawn);
    this.machine.dice = Object.assign(dice, { replayed: [...replayed], real });
    return dice;
  }

  private setPath(path: string[]): void {
    this.journal.path.length = 0;
    for (const id of path) this.journal.path.push(id);
  }

  /** Play again from the arrival. Whether all the moves were made and all the dice taken. */
  private replay(moves: string[], replayed: number[], real: boolean): boolean {
    const { machine, journal } = this;
    const dice = this.setDice(replayed, real);
    machine.events = [];
    this.setPath(this.path);
    machine.state = this.begun ? copyState(this.arrival) : newState();
    if (this.begun) machine.resume();
    else journal.begin(this.book);
    const hasMoved = moves.every((key) => journal.repeat(key));
    const left = dice.replayed.splice(0);
    if (!hasMoved || !machine.state.calls.length) return hasMoved && !left.length;
    // These were typed ahead, for the rule that is still running.
    dice.typed = [...dice.typed, ...left];
    return true;
  }

  /** A save of version 1 has no outcome to compare with, so only what is left over tells. */
  private replayUnchecked(realDice: boolean): void {
    const isWhole = attempt(() => this.replay(this.moves, this.save.dice, realDice));
    if (isWhole) return;
    if (isWhole === null || this.machine.state.ending) this.replay([], [], realDice);
    this.noticeReplayed();
  }

  private noticeReplayed(): void {
    this.restorer.notice("save-paragraph-changed", { number: this.restorer.top.paragraph.number });
  }

  // A save that says where it stood

  private get now(): SavedNow {
    return present(this.save.now);
  }

  private get isReal(): boolean {
    const { waits } = this.now;
    return waits === "dice" || (waits === "move" && Boolean(this.save.realDice));
  }

  private get hasStayed(): boolean {
    return this.journal.path.length === this.path.length + Number(this.begun);
  }

  private get hasPlayed(): boolean {
    return this.moves.length + this.save.dice.length > 0;
  }

  private comeBack(): void {
    const { machine, restorer, now } = this;
    const saved = this.settled(restorer.now(this.arrival, now));
    const [frame, calls] = [restorer.topFrame(now), restorer.calls(now, this.book)];
    machine.paced = now.waits === "pause" || (this.isReal && machine.paced);
    if (!(this.replayExactly() && frame && this.hasSheet(saved) && this.standsAt(frame, calls))) {
      const wasStuck = isStuck(machine);
      machine.paced = true;
      const isBack = frame && this.putBack(saved, frame, calls);
      if (!isBack || (isStuck(machine) && !wasStuck)) this.comeNear(saved);
    }
    this.noticeDifferences();
  }

  /** Whether it took just the save's moves and dice; null after a fault. */
  private replayExactly(): boolean | null {
    const isWhole = attempt(() => this.replay(this.moves, this.save.dice, this.isReal));
    const { drawn, typed } = this.machine.dice;
    return isWhole && drawn === this.save.drawn && typed.length === this.now.ahead;
  }

  private hasSheet(saved: State): boolean {
    const { state } = this.machine;
    const ids = Object.keys({ ...this.save.values, ...this.now.values }).flatMap(
      (id) => this.restorer.renames.variable(id) ?? [],
    );
    return (
      state.ending === saved.ending &&
      hasTicks(state, saved) &&
      hasTicks(saved, state) &&
      ids.every((id) => same(state.values.get(id) ?? null, saved.values.get(id) ?? null))
    );
  }

  private standsAt(frame: Frame, calls: Call[] | null): boolean {
    const { machine } = this;
    const waits = waitsFor(machine.offer);
    const progress = ({ spent, menus, locals }: Frame, running: SavedCall[] | null) => {
      // Rules that have been rewritten cannot be compared.
      const written = (calls && running) ?? [];
      return JSON.stringify([
        spent,
        menus.map(({ offer }) => offer),
        written.map(({ routine, position }) => [routine, position]),
        // Until the reader has done something here, the book's new numbers may as well apply.
        this.hasPlayed && numbers([Object.fromEntries(locals), written.map((call) => call.locals)]),
      ]);
    };
    return (
      this.hasStayed &&
      waits === this.now.waits &&
      inProgress(machine.state, waits) === frame.position - 1 &&
      within(frame.waiting, machine.frame.waiting) &&
      progress(machine.frame, callsToSave(machine)) === progress(frame, this.now.calls)
    );
  }

  /** Go straight to the saved state, though the moves no longer lead there. */
  private putBack(saved: State, frame: Frame, calls: Call[] | null): boolean {
    const { begun, moves, now, save } = this;
    const { paragraph, position } = frame;
    const used = Math.max(save.dice.length - now.ahead, 0);
    const queues = { used: save.dice.slice(0, used), typed: save.dice.slice(used) };
    Object.assign(this.setDice([], this.isReal), queues);
    const state = begun ? this.arrival : { ...newState(), frames: [newFrame(paragraph)] };
    this.journal.checkpoint = { state, moves, begun };
    this.setPath(begun ? [...this.path, paragraph.id] : this.path);
    const frames = [...saved.frames.slice(0, -1), frame];
    if (!this.takeUp({ ...saved, frames }, calls)) return false;
    if (!calls) this.noticeReplayed();
    else if (
      calls.length &&
      begun &&
      !same(argumentsOf(paragraph.code[position - 1]), now.arguments)
    ) {
      this.restorer.notice("save-old-numbers", { number: paragraph.number });
    }
    return true;
  }

  /** The saved place is gone, so go as far as the moves lead, with the saved sheet. */
  private comeNear(saved: State): void {
    const { machine, now } = this;
    const isWhole = this.replayExactly();
    if (isWhole && this.hasSheet(saved)) return;
    const hasStrayed = machine.state.ending || !(isWhole || this.hasStayed);
    if (isWhole === null || (hasStrayed && !saved.ending)) this.replay([], [], this.isReal);
    // Such as the ending that stood in for a book which had not yet been written.
    const hasChanged = Object.keys({ ...now.values, ...now.boxes }).length > 0;
    if (saved.ending && !this.hasPlayed && !hasChanged) return;
    this.noticeReplayed();
    if (machine.state.ending || !this.begun) return;
    const { frames, chapters, calls } = copyState(machine.state);
    const frame = present(last(frames));
    frame.position = inProgress(machine.state, waitsFor(machine.offer)) + 1;
    if (this.hasStayed) {
      const spent = this.restorer.top.positions(now.spent, "choice");
      frame.spent = [...frame.spent, ...spent.filter((each) => !frame.spent.includes(each))];
      frame.waiting = frame.waiting.filter((each) => !spent.includes(each));
    }
    const near = { ...saved, frames, chapters, ending: null };
    if (!this.takeUp(near, calls.length ? null : [])) this.replay([], [], this.isReal);
  }

  /**
   * Ask again what the reader was being asked. With no `calls`, their rule begins anew.
   * The top frame is just past the operation in progress. False if play cannot go on from there.
   */
  private takeUp(saved: State, calls: Call[] | null): boolean {
    const { machine } = this;
    const state = copyState({ ...saved, calls: calls ?? [] });
    const running = state.calls.splice(0);
    machine.state = state;
    const { frame } = machine;
    const arrivals = this.journal.path.length;
    const operation = frame.paragraph.code[frame.position - 1];
    const hasCalled = !frame.position || has(operation, "calls");
    const canGoOn = running.length ? hasCalled : frame.position > 0;
    if (!canGoOn || attempt(() => this.showParagraph()) === null) return false;
    if (state.ending) {
      machine.events.push({ type: "end", ending: state.ending });
      machine.wait(NOTHING);
      return true;
    }
    if (running.length) state.calls = running;
    else if (calls || !has(operation, "sets")) frame.position--;
    if (attempt(() => machine.goOn()) === null) return false;
    if (!calls && this.journal.path.length === arrivals) {
      // What the rule charges or gives as it begins is on the saved sheet already.
      for (const { id } of machine.story.stored.filter(isOnSheet)) {
        machine.state.values.set(id, present(saved.values.get(id)));
      }
      machine.events = machine.events.filter(({ type }) => type !== "change");
    }
    return !machine.state.ending;
  }

  /** As much of it as the reader is sure to have seen. */
  private showParagraph(): void {
    const { machine } = this;
    const { paragraph, position } = machine.frame;
    machine.events = [];
    if (!this.begun) return;
    const first = present(last(this.journal.checkpoint.state.frames)).position;
    const seen = passed(paragraph.code, position - 1).filter((at) => at >= first);
    const code = seen.map((at) => paragraph.code[at]).filter((each) => has(each, "shows"));
    machine.events = machine.read([{ title: "", file: "", code }]);
    machine.events[0] = { type: "enter", paragraph: paragraph.id, returning: first > 0 };
    // The save does not say which mechanics ran, so their words are shown as any others.
    for (const event of machine.events) {
      if (event.type === "text") event.text = event.text.map(unmarked);
    }
  }

  /** However it came about: a new limit, a new formula, or a place that could not be found. */
  private noticeDifferences(): void {
    const { machine, restorer } = this;
    const saved = { ...this.save.values, ...this.now.values, ...this.now.derived };
    const values = new Map([...machine.state.values, ...Object.entries(derivedValues(machine))]);
    for (const [old, was] of byKey(saved)) {
      const id = restorer.renames.variable(old) ?? "";
      const now = values.get(id);
      if (typeof now !== "number" || typeof was !== "number" || now === was) continue;
      const variable = machine.story.variable(id);
      if (isOnSheet(variable)) {
        restorer.notice("save-value-changed", { label: variable.label, was, now });
      }
    }
  }
}
