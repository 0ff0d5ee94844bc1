// Which events belong beside the words of a mechanic. It does not matter how the events are cut
// into turns, so a loaded game looks as it did in play.

import { type EventOf, type GameEvent, plainText } from "../runtime/format";
import type { Machine } from "../runtime/machine";
import { type Frame, last, type State } from "../runtime/state";
import type { Turn } from "./session";

/** No more than this fits in a sentence. */
const MOST_DICE = 6;
const LONGEST_LOG = 80;

export interface Mechanic {
  paragraph: string;
  mark: number;
  /** The text that holds its words. */
  line: EventOf<"text">;
  hasRun: boolean;
  /** Its rolls, changes and lines of a log; none if they are too many to stand in a sentence. */
  results: GameEvent[];
  /** How many of those came before anything had been picked or fought below its line. */
  atOnce: number;
}

/** A few dice, or one roll and a line about it, as a test has. A fight is not brief. */
export function isBrief(events: readonly GameEvent[]): boolean {
  const rolls = events.filter((event) => event.type === "roll");
  const logs = events.filter((event) => event.type === "text");
  if (rolls.reduce((count, { dice }) => count + dice.length, 0) > MOST_DICE) return false;
  if (!logs[0]) return true;
  return rolls.length <= 1 && logs.length === 1 && plainText(logs[0].text).length <= LONGEST_LOG;
}

function marksIn({ text }: EventOf<"text">): Set<number> {
  return new Set(text.flatMap((run) => (typeof run === "string" ? [] : (run.mark ?? []))));
}

function gathered(turns: readonly Turn[]): Mechanic[] {
  const mechanics: Mechanic[] = [];
  // A paragraph's words are still wanted after a detour from it. A hero is made in none.
  const shown = new Map([["", new Map<number, Mechanic>()]]);
  const sincePick = new Set<Mechanic>();
  let paragraph = "";
  for (const event of turns.flat()) {
    if (event.type === "picked") {
      sincePick.clear();
    } else if (event.type === "enter") {
      paragraph = event.paragraph;
      if (!event.returning || !shown.has(paragraph)) shown.set(paragraph, new Map());
    } else if ("mark" in event && event.mark !== undefined) {
      const mechanic = shown.get(paragraph)?.get(event.mark);
      if (!mechanic) continue;
      mechanic.hasRun = true;
      if (event.type !== "mechanic") mechanic.results.push(event);
      if (sincePick.has(mechanic)) mechanic.atOnce = mechanic.results.length;
    } else if (event.type === "text") {
      for (const mark of marksIn(event)) {
        const mechanic = { paragraph, mark, line: event, hasRun: false, results: [], atOnce: 0 };
        mechanics.push(mechanic);
        sincePick.add(mechanic);
        shown.get(paragraph)?.set(mark, mechanic);
      }
    }
  }
  return mechanics;
}

/**
 * `below` has what is left of each turn to be shown in the ordinary way. What follows a pick or a
 * fight stays there too, since the reader may by then have scrolled past the words.
 */
export function mechanicsOf(
  turns: readonly Turn[],
  machine?: Machine,
): { mechanics: Mechanic[]; below: Turn[] } {
  const mechanics = gathered(turns);
  // A rule that pauses is a fight, though it may have struck only one blow so far.
  const frame = machine?.offer.kind === "pause" ? machine.frame : undefined;
  const paused = frame?.paragraph.code[frame.position - 1]?.mark;
  const fight = last(mechanics.filter(({ mark }) => mark === paused));
  let withLog: GameEvent | undefined;
  for (const mechanic of mechanics) {
    if (mechanic === fight || !isBrief(mechanic.results)) {
      withLog = mechanic.line;
      mechanic.results = [];
    }
    if (mechanic.line === withLog) mechanic.atOnce = 0;
  }
  const beside = new Set(mechanics.flatMap(({ results, atOnce }) => results.slice(0, atOnce)));
  const isBelow = (event: GameEvent) => event.type !== "mechanic" && !beside.has(event);
  return { mechanics, below: turns.map((turn) => turn.filter(isBelow)) };
}

function aheadIn({ paragraph: { code }, position, waiting, menus }: Frame): number[] {
  const choices = [...waiting, ...menus.flatMap((menu) => menu.waiting)];
  const blocks = code.flatMap((each, at) => {
    if (each.op !== "choice") return [];
    if (choices.includes(at)) return code.slice(at, each.next);
    return at < position ? code.slice(position, each.next) : [];
  });
  return [...blocks, ...code.slice(menus[0]?.offer ?? position)].flatMap(({ mark }) => mark ?? []);
}

/** For each paragraph in play, the marks of the mechanics that this visit may yet carry out. */
export function marksAhead({ frames, calls, ending }: State): Map<string, number[]> {
  if (ending) return new Map();
  // A story's passage within a rule, and the making of a hero, are routines.
  const rests = calls.flatMap(({ routine, position }) => routine.code.slice(position));
  const called = rests.flatMap(({ mark }) => mark ?? []);
  if (calls[0]?.routine.id === "") return new Map([["", called]]);
  return new Map(
    frames.map((frame) => [
      frame.paragraph.id,
      [...aheadIn(frame), ...(frame === last(frames) ? called : [])],
    ]),
  );
}
