// Places on a map, and the part of it that is worth looking at.

import type { Cell, EventOf, Ground, Piece } from "../../runtime/format";

export type MapEvent = EventOf<"map">;

/** A cell's side in a drawing's own units. Browsers set very small type badly. */
export const SIDE = 32;

/** In cells from the map's north-west corner, so the first cell is from 0 to 1. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const cellKey = ({ x, y }: Cell) => `${x}:${y}`;
export const sameCell = (one: Cell, other: Cell) => one.x === other.x && one.y === other.y;
export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(value, high));

export function wholeOf({ rows }: MapEvent): Box {
  return { left: 0, top: 0, right: rows[0]?.length ?? 0, bottom: rows.length };
}

export function boxOf({ x, y, size = 1 }: Cell & { size?: number }): Box {
  return { left: x - 1, top: y - 1, right: x - 1 + size, bottom: y - 1 + size };
}

export function holds(outer: Box, inner: Box): boolean {
  const across = outer.left <= inner.left && inner.right <= outer.right;
  return across && outer.top <= inner.top && inner.bottom <= outer.bottom;
}

export const isOn = (map: MapEvent, { x, y }: Cell) => holds(wholeOf(map), boxOf({ x, y }));
export const groundAt = ({ rows }: MapEvent, { x, y }: Cell) => rows[y - 1]?.[x - 1];

/** The topmost first. */
export function piecesAt({ pieces }: MapEvent, { x, y }: Cell): Piece[] {
  return pieces.filter((piece) => holds(boxOf(piece), boxOf({ x, y }))).reverse();
}

export function cellsWhere(map: MapEvent, test: (ground: Ground, cell: Cell) => boolean): Cell[] {
  return map.rows.flatMap((row, y) =>
    row.flatMap((ground, x) => {
      const cell = { x: x + 1, y: y + 1 };
      return test(ground, cell) ? [cell] : [];
    }),
  );
}

/** What fills more than half of the map's rim, and so lies around everything else. */
export function backgroundOf({ rows }: MapEvent): Ground | undefined {
  const ends = <T>(list: T[]) => [...list.slice(0, 1), ...list.slice(-1)];
  const rim = [...ends(rows).flat(), ...rows.flatMap(ends)];
  const counts = new Map<Ground, number>();
  for (const ground of rim) counts.set(ground, (counts.get(ground) ?? 0) + 1);
  return [...counts].find(([, count]) => count * 2 > rim.length)?.[0];
}

export function union(boxes: Box[]): Box | null {
  const join = (one: Box, other: Box) => ({
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  });
  return boxes.length ? boxes.reduce(join) : null;
}

export function widened(box: Box, margin: number, within: Box): Box {
  return {
    left: Math.max(box.left - margin, within.left),
    top: Math.max(box.top - margin, within.top),
    right: Math.min(box.right + margin, within.right),
    bottom: Math.min(box.bottom + margin, within.bottom),
  };
}

/** Everything but the bare background, or the whole map if it has nothing else. */
export function contentBox(map: MapEvent, also: Cell[] = []): Box {
  const background = backgroundOf(map);
  const features = cellsWhere(map, (ground) => ground !== background);
  const places = [...features, ...map.pieces, ...also].filter((cell) => isOn(map, cell));
  return widened(union(places.map(boxOf)) ?? wholeOf(map), 0, wholeOf(map));
}
