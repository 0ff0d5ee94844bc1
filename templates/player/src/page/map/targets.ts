// The choices that are offered on a map's cells rather than in the list.

import type { Cell } from "../../runtime/format";
import type { Choice } from "../../runtime/offers";
import { cellKey, isOn, type MapEvent, piecesAt, SIDE } from "./geometry";
import { glyph, shape, square } from "./svg";

export interface Option {
  /** Among all the open choices, from 1. */
  number: number;
  text: string;
  mark: string;
}

export interface Target extends Cell {
  options: Option[];
}

export class Targets {
  private readonly byCell = new Map<string, Target>();
  /** The numbers of the choices that are on the map. One whose cell is off it stays in the list. */
  readonly numbers = new Set<number>();

  constructor(
    private readonly map: MapEvent,
    choices: readonly Choice[],
  ) {
    for (const [index, { cell, text, mark }] of choices.entries()) {
      if (!cell || !isOn(map, cell)) continue;
      const target = this.byCell.get(cellKey(cell)) ?? { ...cell, options: [] };
      target.options.push({ number: index + 1, text, mark });
      this.byCell.set(cellKey(cell), target);
      this.numbers.add(index + 1);
    }
  }

  get all(): Target[] {
    return [...this.byCell.values()];
  }

  /** Any cell of a large piece serves for the one that the piece's options are on. */
  at(cell: Cell): Option[] {
    const places = [cell, ...piecesAt(this.map, cell)];
    return places.map((place) => this.byCell.get(cellKey(place))).find(Boolean)?.options ?? [];
  }

  /** Where a jump stops, in order: marked options, pieces with options, and then other pieces. */
  get landmarks(): Cell[] {
    const pieces = this.map.pieces.filter((piece) => isOn(this.map, piece));
    const marked = this.all.filter(({ options }) => options.some(({ mark }) => mark));
    const offered = this.all.filter((target) => piecesAt(this.map, target).length);
    const stops = [...marked, ...offered, ...pieces];
    return [...new Map(stops.map(({ x, y }) => [cellKey({ x, y }), { x, y }])).values()];
  }

  /** The highlights lie under the tokens, and the marks over them. */
  draw(): { under: SVGElement[]; over: SVGElement[] } {
    const under: SVGElement[] = [];
    const over: SVGElement[] = [];
    for (const target of this.all) {
      const [piece] = piecesAt(this.map, target);
      const mark = target.options.find((option) => option.mark)?.mark ?? "";
      const [x, y] = [(target.x - 0.5) * SIDE, (target.y - 0.5) * SIDE];
      const size = piece && cellKey(piece) === cellKey(target) ? piece.size : 1;
      const isStrong = Boolean(mark || piece);
      under.push(square(`rect.target.${isStrong ? "strong" : "plain"}`, target, 1.5, size));
      if (!isStrong) under.push(shape("circle.spot", { cx: x, cy: y, r: 2.6 }));
      if (mark && piece) over.push(glyph("text.mark", mark, x - 9, y - 9, 15));
      else if (mark) over.push(glyph("text.mark", mark, x, y, 19));
      if (target.options.length > 1) {
        over.push(shape("path.more", { d: `M${x + 14} ${y + 14}h-9l9-9z` }));
      }
    }
    return { under, over };
  }
}
