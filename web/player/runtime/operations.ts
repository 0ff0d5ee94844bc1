// Each operation of the bundle's code. docs/developers/bundle.md specifies them.

import { Fault, present } from "./errors";
import { asNumber, asText, namedVariable } from "./expressions";
import {
  type OperationOf as Of,
  type Op,
  type Outcome,
  type PageOperation,
  plainText,
  type Value,
  type Variable,
} from "./format";
import { asCell } from "./grids";
import { MOST_DETOURS } from "./limits";
import { type Choice, GO_ON, NOTHING, plainChoice, READ_ON, SETTLE } from "./offers";
import type { Processor } from "./processor";
import { last, newFrame, topOf } from "./state";
import { has, type OperationWith } from "./traits";
import { asList, isTrue, PARAGRAPH, tagged } from "./values";

type Table = { [Each in Op]: (machine: Processor, operation: Of<Each>) => void };

export function perform<Some extends Op>(machine: Processor, operation: Of<Some> & { op: Some }) {
  OPERATIONS[operation.op](machine, operation);
}

function start(machine: Processor, operation: Of<"start" | "set-start">): Value {
  const { id, kind, min, max } = machine.story.variable(operation.variable);
  machine.starting = id;
  let value = machine.workOut(operation.value);
  if (kind !== "memory") {
    value = asNumber(value, machine);
    if (typeof max === "number") value = Math.min(value, max);
    if (typeof min === "number") value = Math.max(value, min);
  }
  machine.state.values.set(id, value);
  machine.starting = null;
  return value;
}

function setStart(machine: Processor, operation: Of<"set-start">): void {
  const { id, formula } = machine.story.variable(operation.variable);
  if (formula !== undefined) throw new Fault("derived");
  const value = start(machine, operation);
  machine.state.starts = new Map(machine.state.starts).set(id, value);
}

function started(machine: Processor, { chapter }: Of<"started">): void {
  machine.state.starts = new Map(machine.state.values);
  machine.settle(machine.story.stored);
  machine.openChapter(chapter);
}

function change(machine: Processor, variable: Variable, value: Value): void {
  if (variable.formula !== undefined) throw new Fault("derived");
  const changed = [
    ...(machine.store(variable, value) ? [variable] : []),
    ...machine.settle(machine.story.movingLimits, false),
  ];
  const due = new Set(changed.flatMap((each) => each.reactions ?? []));
  for (const name of [...due].reverse()) {
    const isRunning = machine.state.calls.some((call) => call.routine.id === name);
    if (!isRunning) machine.pushCall(machine.story.routine(name), []);
  }
}

function tick({ state, frame }: Processor, { box }: Of<"tick">): void {
  const { id } = frame.paragraph;
  state.ticks = new Map(state.ticks).set(id, [...(state.ticks.get(id) ?? []), box]);
}

function moveTo(machine: Processor, position: number): void {
  topOf(machine.state).position = position;
}

function roll(machine: Processor, operation: Of<"roll">): void {
  const score = machine.number(operation.value);
  const holds = ({ scores }: Outcome) =>
    scores.some(([low, high]) => (low ?? score) <= score && score <= (high ?? score));
  moveTo(machine, operation.outcomes.find(holds)?.next ?? operation.else);
}

function collect({ frame }: Processor, operation: OperationWith<"option">): void {
  const position = frame.position - 1;
  if (!frame.spent.includes(position)) frame.waiting = [...frame.waiting, position];
  if (operation.op === "choice") frame.position = operation.next;
}

function offer(machine: Processor, { readOn }: Of<"offer">): void {
  const { frame } = machine;
  const after = frame.position;
  const choices: Choice[] = [];
  const closed: Choice[] = [];
  const secrets: string[] = [];
  for (const position of frame.waiting) {
    // A fault in a guard belongs to the guard's own line.
    frame.position = position + 1;
    const waiting = frame.paragraph.code[position];
    if (!has(waiting, "option")) continue;
    if (waiting.op === "secret") {
      if (isTrue(machine.workOut(waiting.condition ?? 1))) secrets.push(waiting.to);
      continue;
    }
    const { key, note = [], inline = false, condition = 1 } = waiting;
    const text = plainText(machine.shown(waiting.text));
    const choice = { ...plainChoice(key, text, position), note: plainText(note), inline };
    if (isTrue(machine.workOut(condition))) choices.push(choice);
    else if (!waiting.quiet) closed.push(choice);
  }
  frame.position = after;
  if (readOn !== undefined) {
    if (!choices.length && !secrets.length) {
      frame.waiting = [];
      return;
    }
    choices.push(plainChoice(READ_ON, readOn, after - 1));
  }
  machine.endSeries();
  machine.wait({ kind: "choices", choices, closed, secrets });
}

function again({ frame }: Processor): void {
  const menu = present(last(frame.menus));
  frame.menus = frame.menus.slice(0, -1);
  frame.position = menu.offer;
  const joined = [...new Set([...menu.waiting, ...frame.waiting])].sort((a, b) => a - b);
  frame.waiting = joined.filter((position) => !frame.spent.includes(position));
}

function goTo(machine: Processor, target: string): void {
  machine.state.frames.splice(-1, 1, newFrame(machine.story.paragraph(target)));
  machine.arrive();
}

function goToNamed(machine: Processor, { value }: Of<"goto-named">): void {
  const target = tagged(machine.workOut(value), PARAGRAPH) ?? "";
  if (!machine.story.paragraphs.has(target)) throw new Fault("not-a-paragraph");
  goTo(machine, target);
}

function detour(machine: Processor, { to }: Of<"detour">): void {
  if (machine.state.frames.length > MOST_DETOURS) throw new Fault("too-many-detours");
  machine.state.frames.push(newFrame(machine.story.paragraph(to)));
  machine.arrive();
}

function comeBack(machine: Processor): void {
  if (machine.state.frames.length === 1) throw new Fault("return-without-detour");
  machine.state.frames.pop();
  machine.arrive();
}

function end(machine: Processor, { ending }: Of<"end">): void {
  machine.state.ending = ending;
  machine.state.calls = [];
  machine.endSeries();
  machine.events.push({ type: "end", ending });
  machine.wait(NOTHING);
}

function call(machine: Processor, operation: Of<"call">): void {
  const values = (operation.arguments ?? []).map((each) => machine.workOut(each));
  machine.pushCall(machine.story.routine(operation.routine), values, operation.into);
}

function leave(machine: Processor, { value = null }: Of<"leave">): void {
  machine.result = machine.workOut(value);
  const { into } = present(machine.state.calls.pop());
  if (into === undefined) return;
  machine.setLocal(into, machine.result);
  if (!machine.state.calls.length) machine.endSeries();
}

function ask(machine: Processor, { options, into }: Of<"ask">): void {
  const seen = new Map<string, number>();
  const choices: Choice[] = [];
  const answers: Value[] = [];
  for (const option of asList(machine.workOut(options))) {
    if (![2, 4].includes(asList(option).length)) throw new Fault("broken-code");
    const [answer = null, words = null, place = null, mark = null] = asList(option);
    const text = asText(words, machine);
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    const key = count === 1 ? `? ${text}` : `? ${text} #${count}`;
    const cell = place === null ? null : asCell(place);
    choices.push({ ...plainChoice(key, text, choices.length), cell, mark: asText(mark, machine) });
    answers.push(answer);
  }
  machine.setLocal(into, null);
  if (choices.some(({ cell }) => cell)) machine.state.hurried = false;
  if (choices.length) machine.wait({ kind: "question", choices, answers });
}

function askNumber(machine: Processor, operation: Of<"ask-number">): void {
  const [low, high] = [machine.number(operation.low), machine.number(operation.high)];
  machine.setLocal(operation.into, low);
  if (low < high) machine.wait({ kind: "number", range: [low, high] });
}

function pause(machine: Processor, { goOn, settle }: Of<"pause">): void {
  const { paced, state, dice } = machine;
  if (!paced || state.hurried || dice.replayed.length) return;
  if (!dice.real) {
    machine.wait({
      kind: "pause",
      choices: [plainChoice(GO_ON, goOn, 0), plainChoice(SETTLE, settle, 1)],
    });
  } else if (!dice.typed.length) {
    // The wait for the dice is pause enough, but the reader must know what they are for.
    machine.show({ op: "text", style: "instruction", text: [goOn] });
  }
}

function cue(machine: Processor, { text }: Of<"cue">): void {
  const { state, dice } = machine;
  const willWait = dice.real && !state.hurried && !dice.typed.length && !dice.replayed.length;
  if (willWait) machine.show({ op: "text", style: "instruction", text });
}

function reject(machine: Processor, { text }: Of<"reject">): void {
  throw new Fault("rejected", { text: plainText(machine.shown(text)) });
}

function show(machine: Processor, operation: PageOperation): void {
  machine.show(operation);
}

const OPERATIONS: Table = {
  text: show,
  row: show,
  picture: show,
  map: show,
  break: show,
  start,
  started,
  "set-start": setStart,
  set: (machine, { variable, value }) =>
    change(machine, machine.story.variable(variable), machine.workOut(value)),
  "set-named": (machine, { name, value }) =>
    change(machine, namedVariable(machine.workOut(name), machine), machine.workOut(value)),
  let: (machine, { local, value }) => machine.setLocal(local, machine.workOut(value)),
  tick,
  if: (machine, operation) => {
    if (!isTrue(machine.workOut(operation.condition))) moveTo(machine, operation.else);
  },
  skip: (machine, { next }) => moveTo(machine, next),
  roll,
  choice: collect,
  secret: collect,
  offer,
  again,
  goto: (machine, { to }) => goTo(machine, to),
  "goto-named": goToNamed,
  detour,
  return: comeBack,
  end,
  call,
  leave,
  ask,
  "ask-number": askNumber,
  pause,
  cue,
  reject,
};
