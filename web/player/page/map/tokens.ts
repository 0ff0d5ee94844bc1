// A piece, drawn as a counter.

import type { Piece } from "../../runtime/format";
import { clamp, isOn, type MapEvent, SIDE } from "./geometry";
import { glyph, inkOn, placed, shape } from "./svg";

const MIDDLE = SIDE / 2;
const RADIUS = 13;

const disc = (selector: string, r: number, fill = "") =>
  shape(selector, { cx: MIDDLE, cy: MIDDLE, r, fill });

export const signOf = ({ sign, label }: Piece) => sign || ([...label][0] ?? "");

function gauge({ now, most }: Piece): SVGElement[] {
  if (now === null || most === null || most <= 0) return [];
  const share = clamp(now / most, 0, 1);
  const level = share > 0.6 ? "high" : share > 0.3 ? "middling" : "low";
  return [
    shape("rect.gauge", { x: 4, y: 26, width: 24, height: 5.5, rx: 2.5 }),
    shape(`rect.level.${level}`, { x: 5, y: 27, width: 22 * share, height: 3.5, rx: 1.7 }),
  ];
}

function badge({ badge }: Piece): SVGElement[] {
  if (!badge) return [];
  return [
    shape("circle.badge", { cx: 25.5, cy: 6.5, r: 6.3 }),
    glyph("text.on-light", badge, 25.5, 6.7, 10),
  ];
}

/** The outer group puts it in its place, which leaves the inner one free to be animated. */
export function drawToken(piece: Piece): SVGElement {
  const { colour, size, chosen } = piece;
  const counter = shape(
    "g",
    { transform: `scale(${size})` },
    chosen && disc("circle.ring", RADIUS + 4.5),
    shape("circle.shadow", { cx: MIDDLE + 0.6, cy: MIDDLE + 1.6, r: RADIUS + 0.6 }),
    disc(colour ? "circle.disc" : "circle.disc.bare", RADIUS, colour),
    disc("circle.shine", RADIUS - 1.4, "url(#texture-shine)"),
    glyph(`text.${inkOn(colour)}`, signOf(piece), MIDDLE, MIDDLE - 0.3, 15.5),
    ...gauge(piece),
    ...badge(piece),
  );
  const selector = chosen ? "g.token.chosen" : "g.token";
  return shape(selector, { transform: placed(piece) }, shape("g", {}, counter));
}

export function drawTokens(map: MapEvent): Map<Piece, SVGElement> {
  const pieces = map.pieces.filter((piece) => isOn(map, piece));
  return new Map(pieces.map((piece) => [piece, drawToken(piece)]));
}
