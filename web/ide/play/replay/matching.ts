// Knows a move again in a book that has been edited since.

import { type Choice, SETTLE } from "../../../player/runtime/offers";
import type { HaltReason } from "../protocol";
import type { DraftGame } from "./machine";
import type { Action, Move, RecordedChoice } from "./recording";
import { isSettable } from "./setup";

/** The share of pairs of letters that retouched words must keep. */
const LIKENESS = 0.6;

function loosely(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [text]).join(" ");
}

function likeness(a: string, b: string): number {
  const pairs = (text: string) => new Set([...text].map((_, at) => text.slice(at, at + 2)));
  const [first, second] = [pairs(loosely(a)), pairs(loosely(b))];
  const shared = [...first].filter((pair) => second.has(pair)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

function only<T>(list: T[]): T | undefined {
  return list.length === 1 ? list[0] : undefined;
}

function targetOf({ machine, paragraph: { code } }: DraftGame, { position }: Choice) {
  const choice = code[position];
  if (machine.state.calls.length || choice?.op !== "choice") return undefined;
  const last = code[choice.next - 1];
  return last?.op === "goto" ? last.to : undefined;
}

export function actionOf(game: DraftGame, choice: Choice): Action {
  const { key, text: words, cell } = choice;
  if (game.isAtPause) return { kind: "pause", settles: key === SETTLE };
  const written = game.paragraph.code.flatMap((each) => (each.op === "choice" ? [each.key] : []));
  const asked = game.choices.filter((each) => !each.cell).map((each) => each.key);
  const among = cell ? [] : [...new Set([...written, ...asked])];
  return { kind: "choice", key, words, cell, target: targetOf(game, choice), among };
}

/** Of a number that is typed. Nothing if the game would refuse it. */
export function typing(game: DraftGame, value: number): Action | undefined {
  const { machine, numberWanted, secrets } = game;
  if (numberWanted) {
    const [low, high] = numberWanted;
    return low <= value && value <= high ? { kind: "amount", value } : undefined;
  }
  const key = secrets.find((id) => machine.story.paragraph(id).number === value);
  return key === undefined ? undefined : { kind: "secret", key, value, among: secrets };
}

function sameChoice(game: DraftGame, old: RecordedChoice): Choice | undefined {
  const offered = [...game.choices, ...game.closedChoices];
  const worded = (each: Choice) => loosely(each.text) === loosely(old.words);
  if (old.cell) {
    const there = offered.filter(({ cell }) => cell?.x === old.cell?.x && cell?.y === old.cell?.y);
    return (
      there.find(worded) ?? only(there.filter(({ text }) => likeness(text, old.words) >= LIKENESS))
    );
  }
  const leadsThere = (each: Choice) => targetOf(game, each) === old.target;
  const keyed = (each: Choice) => each.key === old.key;
  const twins = offered.filter((each) => !each.cell && worded(each));
  const exact =
    twins.find((each) => keyed(each) && leadsThere(each)) ??
    twins.find(leadsThere) ??
    offered.find(keyed) ??
    only(twins.filter((each) => !old.among.includes(each.key)));
  // One that is written but not on offer now has not been retouched.
  const isWritten = game.paragraph.code.some((each) => "key" in each && each.key === old.key);
  if (exact || isWritten) return exact;
  const fresh = offered.filter(({ key, cell }) => !cell && !old.among.includes(key));
  const [likest] = fresh
    .filter(({ text }) => likeness(text, old.words) >= LIKENESS)
    .sort((a, b) => likeness(b.text, old.words) - likeness(a.text, old.words));
  const { paragraphs } = game.machine.story;
  const isRenamed = old.target !== undefined && !paragraphs.has(old.target);
  const alike = only(fresh.filter(leadsThere));
  if (old.target !== undefined) return alike ?? likest ?? (isRenamed ? only(fresh) : undefined);
  // A rule's question has no place of its own to tell a new option from a retouched one.
  return likest ?? (old.key.startsWith("* ") ? alike : undefined);
}

/** The move in the book's present terms, or why it cannot be made. */
export function recognise(game: DraftGame, { action, at }: Move): Action | HaltReason {
  const { story, fault } = game.machine;
  if (fault) return "fault";
  if (game.ending) return "ended";
  if (action.kind === "dice") return game.diceWanted ? action : "gone";
  if (game.diceWanted) return "wants-dice";
  if (action.kind === "pause") return game.isAtPause ? action : "gone";
  if (action.kind === "set")
    return game.canAmend && isSettable(story.variables.get(action.key)) ? action : "gone";
  const isElsewhere = game.paragraph.id !== at && story.paragraphs.has(at);
  if (action.kind === "choice") {
    const choice = sameChoice(game, action);
    // A paragraph may have been cut in two, and the choice have gone with its second half.
    const hasMoved =
      choice?.key === action.key && action.target && action.target === targetOf(game, choice);
    if (isElsewhere && !hasMoved) return "elsewhere";
    if (!choice) return "gone";
    return game.choices.includes(choice) ? actionOf(game, choice) : "closed";
  }
  if (isElsewhere) return "elsewhere";
  if (action.kind === "amount")
    return (game.numberWanted && typing(game, action.value)) ?? "no-amount";
  const fresh = game.secrets.filter((id) => !action.among.includes(id));
  const key = game.secrets.includes(action.key) ? action.key : only(fresh);
  return (key !== undefined && typing(game, story.paragraph(key).number)) || "no-secret";
}
