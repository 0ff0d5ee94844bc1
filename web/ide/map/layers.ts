// The two layers of the map: the book, which is costly, and the marks over it, which are not.

import { FAMILY } from "./labels";
import { centreOf, type Edge, grown, overlap, type Rect, type Scene } from "./scene";
import {
  type DrawContext,
  drawBadges,
  drawEllipsis,
  drawHalo,
  drawShape,
  NUMBERS_FROM,
} from "./shapes";

/** How far a curve or a badge may stray from the boxes that it belongs to. */
const SWING = 40;
/** With more links than this in sight, each is a straight line. */
const MOST_CURVES = 1500;
/** With more of them than this, a link that only passes over the view is left out. */
const MOST_PASSING = 150;

export interface Marks {
  /** The paragraph under the cursor, or the one that the keys have walked to. */
  current?: string;
  hovered?: string;
  played: readonly string[];
  found: readonly string[];
}

/** Returns how many things it drew. */
export function paintBook(brush: DrawContext, scene: Scene, sight: Rect): number {
  const near = grown(sight, SWING);
  const shapes = scene.shapes.filter((each) => overlap(each.box, near));
  paintFrames(brush, scene, sight);
  const edges = paintEdges(brush, scene, near);
  for (const shape of shapes) drawShape(brush, shape);
  const least = shapes.length > 1000 ? 0.6 : 0.85;
  for (const shape of shapes) {
    drawBadges(brush, shape, least);
    if (scene.graph.cut.onward.has(shape.node.key)) drawEllipsis(brush, shape.box, true);
    if (scene.graph.cut.back.has(shape.node.key)) drawEllipsis(brush, shape.box, false);
  }
  return shapes.length + edges;
}

function paintFrames({ pen, palette }: DrawContext, scene: Scene, sight: Rect): void {
  for (const { box, group } of scene.frames.filter((each) => overlap(each.box, sight))) {
    pen.fillStyle = palette.tints[(group[0] ?? 0) % palette.tints.length] ?? palette.wash;
    pen.beginPath();
    pen.roundRect(box[0], box[1], box[2] - box[0], box[3] - box[1], 10);
    pen.fill();
  }
}

function paintEdges(brush: DrawContext, scene: Scene, sight: Rect): number {
  const { pen, palette, scale } = brush;
  const seen = scene.edges.filter((each) => overlap(each.curve.bounds, sight));
  const isPassing = ({ from, to, curve }: Edge) =>
    curve.isFar && !overlap(from.box, sight) && !overlap(to.box, sight);
  const staying = seen.filter((each) => !isPassing(each));
  const edges = seen.length - staying.length > MOST_PASSING ? staying : seen;
  // The more links there are that cut across the page, the fainter each must be.
  const far = edges.filter((each) => each.curve.isFar).length;
  const farAlpha = Math.max(0.04, Math.min(0.45, 40 / (far + 1)));
  const alpha = Math.max(0.12, Math.min(0.85, 500 / (edges.length + 1)));
  const isStraight = edges.length > MOST_CURVES;
  pen.strokeStyle = pen.fillStyle = palette.line;
  // A line of at most one pixel of the screen is drawn several times faster than a wider one.
  const hairline = 0.99 / pen.getTransform().a;
  const width = edges.length > 150 ? hairline : Math.max(1, 0.8 / scale);
  for (const edge of edges) {
    pen.lineWidth = edge.curve.isFar ? hairline : width;
    pen.globalAlpha = edge.curve.isFar ? farAlpha : alpha;
    if (isStraight) {
      pen.beginPath();
      pen.moveTo(...centreOf(edge.from.box));
      pen.lineTo(...centreOf(edge.to.box));
      pen.stroke();
    } else {
      strokeEdge(brush, edge);
    }
  }
  pen.globalAlpha = 1;
  return edges.length;
}

function strokeEdge({ pen, scale }: DrawContext, { curve }: Edge): void {
  pen.stroke(curve.drawn.line);
  if (scale >= NUMBERS_FROM) pen.fill(curve.drawn.head);
}

export function paintMarks(brush: DrawContext, scene: Scene, sight: Rect, marks: Marks): void {
  const { pen, palette, scale } = brush;
  const near = grown(sight, SWING);
  const inSight = (keys: Iterable<string | undefined>) =>
    [...new Set(keys)].flatMap((key) => scene.shape(key) ?? []).filter((s) => overlap(s.box, near));
  const trace = (edges: Edge[], colour: string, width: number) => {
    pen.strokeStyle = pen.fillStyle = colour;
    pen.lineWidth = width * Math.max(1, 0.7 / scale);
    for (const edge of edges.filter((each) => overlap(each.curve.bounds, near))) {
      // These cross other paragraphs, whose names must show through.
      pen.globalAlpha = edge.curve.isFar ? Math.max(0.15, Math.min(0.55, 6 / edges.length)) : 1;
      strokeEdge(brush, edge);
    }
    pen.globalAlpha = 1;
  };
  const { played, found, current, hovered } = marks;
  trace(stepsOf(scene, played), palette.played, 3);
  for (const shape of inSight(played)) drawHalo(brush, shape, "played");
  for (const shape of inSight(found)) drawHalo(brush, shape, "found");
  const lit = scene.shape(hovered ?? current);
  if (lit) {
    const edges = scene.edgesOf(lit.node.key);
    const arriving = edges.filter((edge) => edge.from !== lit);
    const leaving = edges.filter((edge) => edge.from === lit);
    trace(arriving, palette.ink, 1);
    trace(leaving, palette.accent, 1.6);
  }
  for (const shape of inSight([current])) drawHalo(brush, shape, "current");
  paintTitles(brush, scene, sight);
}

function stepsOf(scene: Scene, path: readonly string[]): Edge[] {
  const steps = path.flatMap((key, step) =>
    scene
      .edgesOf(key)
      .filter((it) => it.from.node.key === key && it.to.node.key === path[step + 1]),
  );
  return [...new Set(steps)];
}

/** They keep their size, and stay in sight for as long as their frames do. */
function paintTitles({ pen, palette, scale }: DrawContext, scene: Scene, sight: Rect): void {
  const line = 17 / scale;
  const outerTops = new Map<number | undefined, number>();
  pen.textAlign = "left";
  pen.textBaseline = "top";
  pen.lineJoin = "round";
  for (const { box, group, title } of scene.frames.filter((each) => overlap(each.box, sight))) {
    const isInner = group.length > 1;
    const below = isInner ? (outerTops.get(group[0]) ?? -Infinity) + line : -Infinity;
    const left = Math.max(box[0], sight[0]) + 6 / scale;
    const top = Math.max(Math.max(box[1], sight[1]) + 4 / scale, below);
    if (!isInner) outerTops.set(group[0], top);
    const room = Math.min(box[2], sight[2]) - left - 4 / scale;
    if (!title || top + line > box[3] || room * scale < 36) continue;
    pen.save();
    pen.transform(1 / scale, 0, 0, 1 / scale, left, top);
    pen.font = `${isInner ? "" : "600 "}12px ${FAMILY}`;
    const text = shortened(pen, title, room * scale);
    pen.strokeStyle = palette.paper;
    pen.lineWidth = 3;
    pen.strokeText(text, 0, 0);
    pen.fillStyle = palette.quiet;
    pen.fillText(text, 0, 0);
    pen.restore();
  }
}

function shortened(pen: CanvasRenderingContext2D, text: string, room: number): string {
  const width = pen.measureText(text).width;
  if (width <= room) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.floor((letters.length * room) / width) - 2).join("")}…`;
}
