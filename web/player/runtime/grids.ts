// Grids and their cells. A grid is read `grid[y][x]`, and a cell counts both from 1.

import { Fault } from "./errors";
import type { Cell, Value } from "./format";
import { asList, checkedLength, field, isRecord } from "./values";

export function asGrid(value: Value): Value[][] {
  const width = Array.isArray(value) && Array.isArray(value[0]) ? value[0].length : 0;
  const fits = (row: Value) => Array.isArray(row) && row.length === width;
  if (!width || !asList(value).every(fits)) throw new Fault("not-a-grid");
  checkedLength(asList(value).length * width);
  return value as Value[][];
}

export function asCell(value: Value): Cell {
  const [x, y] = isRecord(value) ? [field(value, "x"), field(value, "y")] : [];
  if (typeof x !== "number" || typeof y !== "number") throw new Fault("not-a-cell");
  return { x, y };
}

/** Only integers and strings match a cell's value. */
function wanted(values: Value): Set<Value> {
  return new Set(asList(values).filter((each) => typeof each !== "object"));
}

export function cellsHolding(grid: Value, values: Value): Value {
  const rows = asGrid(grid);
  const sought = wanted(values);
  const cells: Value[] = [];
  for (const [y, row] of rows.entries()) {
    for (const [x, value] of row.entries()) {
      if (sought.has(value)) cells.push({ x: x + 1, y: y + 1 });
    }
  }
  return cells;
}

/** The fewest steps to each cell from the nearest source, found breadth first. */
export function distances(grid: Value, cells: Value, open: Value): Value {
  const rows = asGrid(grid);
  const sources = asList(cells).map(asCell);
  const passable = wanted(open);
  const steps = rows.map((row) => new Array<number | null>(row.length).fill(null));
  let edge: Cell[] = [];
  const reach = (x: number, y: number, distance: number) => {
    const row = steps[y - 1];
    if (row?.[x - 1] !== null) return;
    if (distance > 0 && !passable.has(rows[y - 1]?.[x - 1] ?? null)) return;
    row[x - 1] = distance;
    edge.push({ x, y });
  };
  for (const { x, y } of sources) reach(x, y, 0);
  for (let distance = 1; edge.length; distance++) {
    const from = edge;
    edge = [];
    for (const { x, y } of from) {
      reach(x, y - 1, distance);
      reach(x + 1, y, distance);
      reach(x, y + 1, distance);
      reach(x - 1, y, distance);
    }
  }
  return steps;
}
