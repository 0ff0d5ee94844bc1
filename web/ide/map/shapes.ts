// How one paragraph is drawn. Every mark has a form of its own as well as a colour.

import { FAMILY, NAME_FONT, PADDING, SIGN_ROOM, type Sign } from "./labels";
import type { Palette } from "./palette";
import { centreOf, grown, type Rect, type Shape } from "./scene";

/** The least scales at which a box holds its whole label, its name alone, and its number alone. */
export const LABELS_FROM = 0.65;
export const NAMES_FROM = 0.42;
export const NUMBERS_FROM = 0.3;

export interface DrawContext {
  pen: CanvasRenderingContext2D;
  palette: Palette;
  /** Pixels to a unit of the layout. */
  scale: number;
}

/** Each is about ten units across, around the origin. */
const SIGNS: Record<Sign, Path2D> = {
  start: new Path2D("M-4-5 5 0-4 5z"),
  victory: new Path2D("M0-6 1.7-2 6-1.7 2.7 1.2 3.7 5.4 0 3.1-3.7 5.4-2.7 1.2-6-1.7-1.7-2z"),
  death: new Path2D("M-3-4.8 0-1.8 3-4.8 4.8-3 1.8 0 4.8 3 3 4.8 0 1.8-3 4.8-4.8 3-1.8 0-4.8-3z"),
  end: new Path2D("M-4-4h8v8h-8z"),
};
const DISC = new Path2D("M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z");
const BANG = new Path2D("M-1-4h2v5h-2zM-1 2h2v2h-2z");
const DIAMOND = new Path2D("M0-6.5 6.5 0 0 6.5-6.5 0z");
const BAR = new Path2D("M-3-1h6v2h-6z");

function textColourOf(sign: Sign, palette: Palette): string {
  return { start: palette.ink, victory: palette.good, death: palette.bad, end: palette.quiet }[
    sign
  ];
}

function fillOf({ node }: Shape, palette: Palette): string {
  if (node.ending) return node.ending === "end" ? palette.wash : palette[node.ending];
  return node.state === "written" ? palette.card : palette.paper;
}

function edgeOf({ node, label }: Shape, palette: Palette): string {
  if (node.error || node.state === "missing") return palette.bad;
  if (node.unreachable) return palette.warn;
  return label.signs[0] ? textColourOf(label.signs[0], palette) : palette.line;
}

export function outline(pen: CanvasRenderingContext2D, shape: Shape, margin = 0): void {
  const [left, top, right, bottom] = grown(shape.box, margin);
  pen.beginPath();
  pen.roundRect(left, top, right - left, bottom - top, (shape.node.ending ? 13 : 4) + margin);
}

export function drawShape(brush: DrawContext, shape: Shape): void {
  const { pen, palette, scale } = brush;
  const { node } = shape;
  if (scale < NUMBERS_FROM) {
    const [left, top, right, bottom] = shape.box;
    const isFaint = node.state !== "written";
    pen.fillStyle = isFaint ? palette.wash : edgeOf(shape, palette);
    pen.fillRect(left, top, right - left, bottom - top);
    return;
  }
  outline(pen, shape);
  pen.fillStyle = fillOf(shape, palette);
  pen.fill();
  pen.strokeStyle = edgeOf(shape, palette);
  pen.lineWidth = Math.max(node.isStart || node.error || node.unreachable ? 1.8 : 1, 1 / scale);
  pen.setLineDash(node.state !== "written" ? [2, 3] : node.unreachable ? [6, 3] : []);
  pen.stroke();
  pen.setLineDash([]);
  pen.textBaseline = "middle";
  if (scale < LABELS_FROM) drawShortLabel(brush, shape);
  else drawLabel(brush, shape);
}

function drawShortLabel({ pen, palette, scale }: DrawContext, { node, label, box }: Shape): void {
  const [size, text] = scale < NAMES_FROM ? [23, String(node.number ?? "?")] : [16, label.name];
  const [x, y] = centreOf(box);
  pen.font = `${size}px ${FAMILY}`;
  pen.textAlign = "center";
  pen.fillStyle = palette.ink;
  pen.fillText(text, x, y + 1.5, box[2] - box[0] - (label.signs.length ? 20 : 6));
}

function drawLabel(brush: DrawContext, { node, label, box }: Shape): void {
  const { pen, palette } = brush;
  const y = centreOf(box)[1];
  let left = box[0] + PADDING;
  for (const sign of label.signs) {
    drawIcon(brush, SIGNS[sign], textColourOf(sign, palette), left + 5, y, 0.9);
    left += SIGN_ROOM;
  }
  const right = box[2] - PADDING;
  pen.font = NAME_FONT;
  if (label.number) {
    pen.textAlign = "left";
    pen.fillStyle = palette.accent;
    pen.fillText(label.number, left, y + 1);
  }
  pen.textAlign = label.number ? "right" : "center";
  pen.fillStyle = node.state === "written" ? palette.ink : palette.quiet;
  pen.fillText(label.name, label.number ? right : (left + right) / 2, y + 1);
}

/**
 * What must be seen at any scale. `least` is the smallest size, where 1 is about ten pixels.
 * From afar a shape has no room for its sign, which then stands over it.
 */
export function drawBadges(brush: DrawContext, { node, label, box }: Shape, least: number): void {
  const { palette, scale } = brush;
  const size = Math.max(1, least / scale);
  const isDistant = scale < NUMBERS_FROM;
  const [x, y] = centreOf(box);
  for (const sign of scale < LABELS_FROM ? label.signs : []) {
    const own = sign === "start" || sign === "victory" ? Math.max(size, 1.1 / scale) : size;
    drawIcon(brush, SIGNS[sign], textColourOf(sign, palette), isDistant ? x : box[0], y, own, true);
  }
  if (node.error || node.unreachable) {
    const corner =
      isDistant && !label.signs.length ? ([x, y] as const) : ([box[2], box[1]] as const);
    const colour = node.error ? palette.bad : palette.warn;
    drawIcon(brush, node.error ? DISC : DIAMOND, colour, ...corner, size, true);
    drawIcon(brush, node.error ? BANG : BAR, palette.paper, ...corner, size);
  }
}

function drawIcon(
  { pen, palette }: DrawContext,
  path: Path2D,
  colour: string,
  x: number,
  y: number,
  size: number,
  hasHalo = false,
): void {
  pen.save();
  pen.transform(size, 0, 0, size, x, y);
  if (hasHalo) {
    pen.strokeStyle = palette.paper;
    pen.lineWidth = 2.5;
    pen.lineJoin = "round";
    pen.stroke(path);
  }
  pen.fillStyle = colour;
  pen.fill(path);
  pen.restore();
}

/** Three dots above or below a shape whose links go on beyond a neighbourhood. */
export function drawEllipsis({ pen, palette }: DrawContext, box: Rect, isBelow: boolean): void {
  pen.fillStyle = palette.quiet;
  for (const step of [0, 4, 8]) {
    pen.fillRect(box[0] + 4 + step, isBelow ? box[3] + 4 : box[1] - 6, 2, 2);
  }
}

export type Halo = "played" | "found" | "current";

/** Drawn round a shape, and never too small to find. */
export function drawHalo({ pen, palette, scale }: DrawContext, shape: Shape, halo: Halo): void {
  const pixel = Math.max(1, 1 / scale);
  if (halo === "current") {
    outline(pen, shape, 4 * pixel);
    pen.strokeStyle = palette.accent;
    pen.lineWidth = 2 * pixel;
    pen.stroke();
  } else if (scale < NUMBERS_FROM) {
    const [left, top, right, bottom] = grown(shape.box, pixel);
    pen.fillStyle = palette[halo];
    pen.fillRect(left, top, right - left, bottom - top);
  } else {
    outline(pen, shape, halo === "found" ? 3 : 1);
    pen.fillStyle = pen.strokeStyle = palette[halo];
    pen.lineWidth = halo === "found" ? 4 : 2.5;
    pen.stroke();
    pen.globalAlpha = 0.16;
    pen.fill();
    pen.globalAlpha = 1;
  }
}
