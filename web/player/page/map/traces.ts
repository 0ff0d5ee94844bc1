// What a move did to the map. The traces lie still until the next move, for those who missed it.

import type { Piece } from "../../runtime/format";
import { numeral } from "../dom";
import { cellsWhere, groundAt, type MapEvent, SIDE, sameCell } from "./geometry";
import { glyph, shape, square } from "./svg";
import { drawToken } from "./tokens";

/** More than this is another map, not a change to this one. */
const MOST_CHANGES = 200;

const middle = ({ x, y, size }: Piece) =>
  [(x - 1 + size / 2) * SIDE, (y - 1 + size / 2) * SIDE] as const;

/** Pieces have no ids. Each is taken for the nearest of those that were called the same. */
function pair(before: Piece[], after: Piece[]): Map<Piece, Piece> {
  const pairs = new Map<Piece, Piece>();
  const free = new Set(before);
  const candidates = after.flatMap((now) =>
    before
      .filter(({ label, sign }) => label === now.label && sign === now.sign)
      .map((then) => ({ now, then, far: Math.hypot(now.x - then.x, now.y - then.y) })),
  );
  for (const { now, then } of candidates.sort((a, b) => a.far - b.far)) {
    if (!pairs.has(now) && free.delete(then)) pairs.set(now, then);
  }
  return pairs;
}

function slide(token: SVGElement, then: Piece, now: Piece): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const from = `translate(${(then.x - now.x) * SIDE}px, ${(then.y - now.y) * SIDE}px)`;
  token.firstElementChild?.animate(
    { transform: [from, "none"] },
    { duration: 350, easing: "ease" },
  );
}

function tally(then: Piece, now: Piece): SVGElement[] {
  if (then.now === null || now.now === null || then.now === now.now) return [];
  const change = now.now - then.now;
  const [selector, text] = change > 0 ? ["up", `+${change}`] : ["down", numeral(change)];
  // Within the piece's own cell, or in a crowd it would seem to be a neighbour's.
  const [x, y] = [(now.x - 1) * SIDE + 9, (now.y - 1) * SIDE + 7];
  return [
    square(`rect.touched.${selector}`, now, 1, now.size),
    glyph(`text.tally.${selector}`, text, x, y, 20),
  ];
}

/** Sets the tokens moving, and gives what lies under them and over them. */
export function traces(before: MapEvent, map: MapEvent, tokens: Map<Piece, SVGElement>) {
  const changed = cellsWhere(map, (ground, cell) => ground !== groundAt(before, cell));
  if (changed.length > MOST_CHANGES) return { under: [], over: [] };
  const under = changed.map((cell) => square("rect.altered", cell, 1.5));
  const over: SVGElement[] = [];
  const pairs = pair(before.pieces, map.pieces);
  for (const [now, token] of tokens) {
    const then = pairs.get(now);
    if (!then) token.classList.add("new");
    else over.push(...tally(then, now));
    if (!then || sameCell(then, now)) continue;
    under.push(shape("path.trail", { d: `M${middle(then)}L${middle(now)}` }));
    slide(token, then, now);
  }
  const kept = new Set(pairs.values());
  for (const piece of before.pieces.filter((each) => !kept.has(each))) {
    const ghost = drawToken({ ...piece, chosen: false });
    ghost.setAttribute("class", "gone");
    under.push(ghost);
  }
  return { under, over };
}
