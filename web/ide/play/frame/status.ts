// The play as the pane's controls show it.

import { TurntoError } from "../../../player/runtime/errors";
import type { Variable } from "../../../player/runtime/format";
import type { Halt, SheetRow, Status } from "../protocol";
import type { DraftGame } from "../replay/machine";
import type { DraftSession } from "../replay/session";

export function statusOf(session: DraftSession): Status {
  const { game, recording, story, made, play } = session;
  const path = play.turns.flat().flatMap((each) => (each.type === "enter" ? [each.paragraph] : []));
  const at = path.at(-1) ?? "";
  const name = story.paragraphs.get(at)?.name ?? "";
  return {
    made: made.length,
    known: recording.moves.length,
    halt: haltOf(session, at, name),
    start: story.paragraphs.get(recording.start ?? "")?.name ?? null,
    path,
    paragraph: name.replace(/.*\//, ""),
    sheet: game ? sheetOf(game, recording.given) : [],
    canAmend: game?.canAmend ?? false,
  };
}

function haltOf({ haltReason, next }: DraftSession, at: string, name: string): Halt | null {
  if (!haltReason || !next) return null;
  const { action, from } = next;
  const words = "words" in action ? action.words : "value" in action ? String(action.value) : "";
  return { why: haltReason, words, from, at, name };
}

function sheetOf(game: DraftGame, given: ReadonlyMap<string, number>): SheetRow[] {
  const { firstValues } = game.machine;
  return game.bundle.variables
    .filter(({ kind, hidden }) => kind !== "memory" && !hidden)
    .map((variable) => {
      const { id, label, kind, group, formula } = variable;
      const now = scoreOf(game, variable);
      const first = Number(firstValues?.get(id) ?? given.get(id) ?? now);
      return { id, label, kind, group, isDerived: !!formula, isGiven: given.has(id), first, now };
    });
}

/** The player's own sheet says what is wrong with a formula. */
function scoreOf(game: DraftGame, variable: Variable): number {
  try {
    return game.score(variable);
  } catch (error) {
    if (error instanceof TurntoError) return 0;
    throw error;
  }
}
