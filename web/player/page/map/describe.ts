// A cell in words, for the tooltip and for a screen reader.

import type { Cell, Piece } from "../../runtime/format";
import { make, numeral } from "../dom";
import type { Wording } from "../wording";
import { cellKey, groundAt, type MapEvent, piecesAt, wholeOf } from "./geometry";
import type { Option } from "./targets";
import { terrainOf } from "./terrain";

function pieceInWords({ label, sign, note, now, most, chosen }: Piece, wording: Wording): string {
  const hasGauge = now !== null && most !== null;
  const gauge = hasGauge && `${numeral(now)} ${wording.say("out-of")} ${numeral(most)}`;
  return [label || sign, chosen && wording.say("map-chosen"), gauge, note]
    .filter(Boolean)
    .join(", ");
}

const groundInWords = (map: MapEvent, cell: Cell) =>
  terrainOf(map, groundAt(map, cell) ?? null).label;

export function mapInWords(map: MapEvent, wording: Wording): string {
  const { right: columns, bottom: rows } = wholeOf(map);
  return wording.say("map-size", { columns, rows });
}

/** What can be done comes before the place, since that is what a listener is waiting for. */
export function cellInWords(map: MapEvent, cell: Cell, options: Option[], wording: Wording) {
  const list = options.map(({ text }) => text).join("; ");
  return [
    ...piecesAt(map, cell).map((piece) => pieceInWords(piece, wording)),
    groundInWords(map, cell),
    list && wording.say("map-options", { options: list }),
    wording.say("map-cell", { x: cell.x, y: cell.y }),
  ]
    .filter(Boolean)
    .join(". ");
}

function pieceLine({ label, sign, note, now, most }: Piece): HTMLElement {
  return make(
    "p",
    make("b", label || sign),
    now !== null && ` ${numeral(now)}${most === null ? "" : `/${numeral(most)}`}`,
    note && make("span.detail", ` ${note}`),
  );
}

export function cellLines(map: MapEvent, cell: Cell, options: Option[]): HTMLElement[] {
  const pieces = piecesAt(map, cell);
  // An option that only names the piece adds nothing to its name.
  const offers = options
    .filter(({ text }) => !pieces.some(({ label }) => label === text))
    .map(({ text }) => make("p.offer", text));
  const place = make("p.detail", `${groundInWords(map, cell)} ${cellKey(cell)}`);
  return [...pieces.map(pieceLine), ...offers, place];
}
