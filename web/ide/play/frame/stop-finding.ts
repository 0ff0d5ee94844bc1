// What has stopped the play, as a finding with a place in the source.

import type { Message } from "../../../player/runtime/errors";
import type { Finding } from "../protocol";
import type { DraftSession } from "../replay/session";

export function stopFinding(
  session: DraftSession,
  render: (cause: Message) => string,
): Finding | null {
  const { game, edition } = session;
  if (!game) return null;
  const { fault, frame } = game.machine;
  if (!fault) return (game.stuck && new Map(edition.deadEnds).get(game.paragraph.id)) || null;
  const { cause, file, line, name } = fault.values;
  const text = typeof cause === "object" ? String(cause.values.text) : "";
  const stop = text.startsWith(edition.stopMark) && text.slice(edition.stopMark.length);
  if (stop) return edition.stops[Number(stop)] ?? null;
  const files = new Map(edition.files);
  const placeOf = (file: unknown, line: unknown) => {
    const path = files.get(String(file));
    return path === undefined ? null : { path, line: Number(line) - 1, start: 0, end: 0 };
  };
  // In the built-in rules, the story's line that called them is the one that can be mended.
  const { paragraph, position } = frame;
  const caller = placeOf(paragraph.file, paragraph.code[position - 1]?.line ?? paragraph.line);
  const declared = new Map(edition.stats).get(String(name)) ?? null;
  return { text: render(fault), place: placeOf(file, line) ?? (file ? caller : declared) };
}
