// The `map` event. It has every field, whatever the rule left out.

import { Fault } from "./errors";
import { asNumber, asText, type Context } from "./expressions";
import type { EventOf, Fields, Ground, Piece, Terrain, Value } from "./format";
import { asCell, asGrid } from "./grids";
import { asList, field, isRecord, isTrue } from "./values";

const COLOUR = /^#([0-9a-f]{3}){1,2}$/i;
const TEXTURE = /^(grain|bricks|waves|specks|stripes)$/;

const isGround = (value: Value): value is Ground => value === null || typeof value !== "object";
const part = (record: Fields, key: string) => field(record, key) ?? null;

function asRecord(value: Value): Fields {
  if (!isRecord(value)) throw new Fault("has-no-parts");
  return value;
}

function matching(value: Value, pattern: RegExp): string {
  return typeof value === "string" && pattern.test(value) ? value : "";
}

function terrain(record: Fields, context: Context): Terrain {
  return {
    key: part(record, "key"),
    label: asText(part(record, "label"), context),
    sign: asText(part(record, "sign"), context),
    colour: matching(part(record, "colour"), COLOUR),
    texture: matching(part(record, "texture"), TEXTURE),
  };
}

function piece(record: Fields, context: Context): Piece {
  const text = (key: string) => asText(part(record, key), context);
  const number = (key: string) =>
    part(record, key) === null ? null : asNumber(part(record, key), context);
  return {
    ...asCell(record),
    size: Math.max(number("size") ?? 1, 1),
    sign: text("sign"),
    label: text("label"),
    note: text("note"),
    colour: matching(part(record, "colour"), COLOUR),
    badge: text("badge"),
    now: number("now"),
    most: number("most"),
    chosen: isTrue(part(record, "chosen")),
  };
}

export function mapEvent(
  context: Context,
  grid: Value,
  legend: Value,
  pieces: Value,
): EventOf<"map"> {
  const rows = asGrid(grid);
  if (!rows.every((row) => row.every(isGround))) throw new Fault("not-a-grid");
  return {
    type: "map",
    rows: rows as Ground[][],
    legend: asList(legend).map((each) => terrain(asRecord(each), context)),
    pieces: asList(pieces).map((each) => piece(asRecord(each), context)),
  };
}
