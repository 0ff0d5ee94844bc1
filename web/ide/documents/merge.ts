/** Joins two edits of one text. A line of prose is a whole paragraph, so it is merged by words. */

import { diff3Merge } from "node-diff3";
import { type Hunk, lineHunks, patched, wordsOf } from "./diff";

/** Whole lines that the two sides have changed in ways that do not go together. */
export interface Conflict {
  mine: string;
  theirs: string;
}
export type Piece = string | Conflict;
export type Choice = "mine" | "theirs" | "both";

/** Merging by words takes quadratic time. */
const LONGEST_MERGED_BY_WORDS = 12_000;

interface Region {
  from: number;
  to: number;
  mine: Hunk[];
  theirs: Hunk[];
}

/** Hunks that share a line, or add lines at the same place, make one region. */
function regionsOf(base: string, mine: string, theirs: string): Region[] {
  const hunks = [
    ...lineHunks(base, mine).map((hunk) => ({ hunk, side: "mine" as const })),
    ...lineHunks(base, theirs).map((hunk) => ({ hunk, side: "theirs" as const })),
  ].sort((one, other) => one.hunk.from - other.hunk.from || one.hunk.to - other.hunk.to);
  const regions: Region[] = [];
  for (const { hunk, side } of hunks) {
    let last = regions.at(-1);
    const addsLines = hunk.from === hunk.to || last?.from === last?.to;
    if (!last || hunk.from > last.to || (hunk.from === last.to && !addsLines)) {
      last = { from: hunk.from, to: hunk.to, mine: [], theirs: [] };
      regions.push(last);
    }
    last.to = Math.max(last.to, hunk.to);
    last[side].push(hunk);
  }
  return regions;
}

function mergeWords(base: string, mine: string, theirs: string): Piece {
  if (Math.max(base.length, mine.length, theirs.length) > LONGEST_MERGED_BY_WORDS) {
    return { mine, theirs };
  }
  const parts = diff3Merge(wordsOf(mine), wordsOf(base), wordsOf(theirs));
  return parts.every((part) => part.ok)
    ? parts.flatMap((part) => part.ok ?? []).join("")
    : { mine, theirs };
}

export function merge(base: string, mine: string, theirs: string): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const region of regionsOf(base, mine, theirs)) {
    const was = base.slice(region.from, region.to);
    const ours = patched(base, region.mine, region.from, region.to);
    const other = patched(base, region.theirs, region.from, region.to);
    pieces.push(base.slice(at, region.from));
    if (ours === was || ours === other) pieces.push(other);
    else pieces.push(other === was ? ours : mergeWords(was, ours, other));
    at = region.to;
  }
  return [...pieces, base.slice(at)];
}

export const conflictsIn = (pieces: Piece[]): Conflict[] =>
  pieces.filter((piece) => typeof piece !== "string");

/** `choices` has one for each collision, in order. */
export function joined(pieces: Piece[], choices: Choice[] = []): string {
  let index = 0;
  const settle = (piece: Piece): string => {
    if (typeof piece === "string") return piece;
    const choice = choices[index++] ?? "both";
    if (choice !== "both") return piece[choice];
    const lacksLineEnd = piece.mine && piece.theirs && !piece.mine.endsWith("\n");
    return piece.mine + (lacksLineEnd ? "\n" : "") + piece.theirs;
  };
  return pieces.map(settle).join("");
}
