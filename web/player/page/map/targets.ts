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

/** So many cells with one mark are an area, and so many with none are "anywhere". */
const [MANY_MARKED, MANY_UNMARKED] = [5, 60];

const markOf = ({ options }: Target) => options.find(({ mark }) => mark)?.mark ?? "";

export class Targets {
  private readonly byCell = new Map<string, Target>();
  /** How many cells with no piece have each mark. */
  private readonly marks = new Map<string, number>();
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
    for (const target of this.all.filter((each) => !piecesAt(map, each).length)) {
      this.marks.set(markOf(target), (this.marks.get(markOf(target)) ?? 0) + 1);
    }
  }

  get all(): Target[] {
    return [...this.byCell.values()];
  }

  /** Those that are highlighted, and that the view should hold. */
  get lit(): Target[] {
    return this.all.filter((target) => this.weight(target) !== "faint");
  }

  isFaint(cell: Cell): boolean {
    const target = this.byCell.get(cellKey(cell));
    return target !== undefined && this.weight(target) === "faint";
  }

  /** Any cell of a large piece serves for the one that the piece's options are on. */
  at(cell: Cell): Option[] {
    const places = [cell, ...piecesAt(this.map, cell)];
    return places.map((place) => this.byCell.get(cellKey(place))).find(Boolean)?.options ?? [];
  }

  /** Where a jump stops, in order: rare marks, pieces with options, and then other pieces. */
  get jumpStops(): Cell[] {
    const pieces = this.map.pieces.filter((piece) => isOn(this.map, piece));
    const marked = this.all.filter((target) => markOf(target) && this.weight(target) === "strong");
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
      const [mark, weight] = [markOf(target), this.weight(target)];
      const [x, y] = [(target.x - 0.5) * SIDE, (target.y - 0.5) * SIDE];
      const size = piece && cellKey(piece) === cellKey(target) ? piece.size : 1;
      if (weight !== "faint") under.push(square(`rect.target.${weight}`, target, 1.5, size));
      if (!mark && !piece) under.push(shape(`circle.spot.${weight}`, { cx: x, cy: y, r: 2.6 }));
      if (mark && piece) over.push(glyph("text.mark", mark, x - 9, y - 9, 15));
      else if (mark) over.push(glyph("text.mark", mark, x, y, weight === "strong" ? 19 : 14));
      if (target.options.length > 1) {
        over.push(shape("path.more", { d: `M${x + 14} ${y + 14}h-9l9-9z` }));
      }
    }
    return { under, over };
  }

  /** The more cells are alike, the less each may catch the eye. */
  private weight(target: Target): "strong" | "plain" | "faint" {
    if (piecesAt(this.map, target).length) return "strong";
    const mark = markOf(target);
    const alike = this.marks.get(mark) ?? 0;
    if (mark) return alike < MANY_MARKED ? "strong" : "plain";
    return alike < MANY_UNMARKED ? "plain" : "faint";
  }
}
