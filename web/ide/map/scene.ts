// A chart with its positions, which the server's layout gives.

import { call } from "../core/server";
import type { Chart, Spot } from "./chart";
import { type Label, labeller } from "./labels";

export type Rect = [left: number, top: number, right: number, bottom: number];

interface Layout {
  width: number;
  height: number;
  boxes: Rect[];
  frames: [group: number[], box: Rect][];
  curves: [line: string, head: string, isFar: boolean, bounds: Rect][];
}

interface LaidOut {
  /** What the layout was made from. */
  structure: string;
  layout: Layout;
  curves: Curve[];
}

export interface Neighbourhood {
  centre: string;
  depth: number;
}

export interface Shape {
  spot: Spot;
  label: Label;
  box: Rect;
}

export interface Frame {
  title: string;
  box: Rect;
  /** Its place among its fellows, after that of the frame that it lies in. */
  group: number[];
}

export class Curve {
  private paths?: { line: Path2D; head: Path2D };

  constructor(
    private readonly outline: string,
    private readonly tip: string,
    /** It has no lane of its own, and may pass behind other shapes. */
    readonly isFar: boolean,
    readonly bounds: Rect,
  ) {}

  /** Made on demand, since a large map never draws most of its curves closely. */
  get drawn(): { line: Path2D; head: Path2D } {
    this.paths ??= { line: new Path2D(this.outline), head: new Path2D(this.tip) };
    return this.paths;
  }
}

export interface Wire {
  from: Shape;
  to: Shape;
  curve: Curve;
}

export class Scene {
  readonly shapes: Shape[];
  readonly wires: Wire[];
  readonly frames: Frame[];
  readonly bounds: Rect;
  /** The same for scenes that draw the same, as they do while only prose is typed. */
  readonly looks: string;
  private readonly touching = new Map<string, Wire[]>();

  constructor(
    readonly chart: Chart,
    labels: Label[],
    { structure, layout, curves }: LaidOut,
    /** None for the whole book. */
    readonly scope?: Neighbourhood,
  ) {
    this.bounds = [0, 0, layout.width, layout.height];
    this.shapes = chart.spots.map((spot, at) => ({
      spot,
      label: labels[at] as Label,
      box: layout.boxes[at] as Rect,
    }));
    this.wires = chart.links.map(([from, to], at) => ({
      from: this.shapes[from] as Shape,
      to: this.shapes[to] as Shape,
      curve: curves[at] as Curve,
    }));
    for (const { key } of chart.spots) this.touching.set(key, []);
    for (const wire of this.wires) {
      for (const end of new Set([wire.from, wire.to])) this.touching.get(end.spot.key)?.push(wire);
    }
    const titles = new Map<string, string>();
    for (const parts of new Set(chart.spots.map((spot) => spot.parts))) {
      for (const [depth, [, title]] of parts.entries()) {
        titles.set(String(parts.slice(0, depth + 1).map(([place]) => place)), title);
      }
    }
    this.frames = layout.frames
      .map(([group, box]) => ({ group, box, title: titles.get(String(group)) ?? "" }))
      .sort((a, b) => a.group.length - b.group.length);
    const faces = this.shapes.map(({ spot, label }) => [
      [label.name, label.signs, spot.number, spot.state, spot.unreachable, !spot.error],
      [chart.cut.onward.has(spot.key), chart.cut.back.has(spot.key)],
    ]);
    this.looks = structure + faces.join();
  }

  shape(key: string | undefined): Shape | undefined {
    return this.shapes[this.chart.index.get(key ?? "") ?? -1];
  }

  wiresOf(key: string): Wire[] {
    return this.touching.get(key) ?? [];
  }

  /** The shape nearest to a point, if it is no farther than `reach`. */
  nearest(x: number, y: number, reach: number, among = this.shapes): Shape | undefined {
    let [found, least]: [Shape | undefined, number] = [undefined, reach];
    for (const shape of among) {
      const [left, top, right, bottom] = shape.box;
      const distance = Math.hypot(
        Math.max(left - x, 0, x - right),
        Math.max(top - y, 0, y - bottom),
      );
      if (distance <= least) [found, least] = [shape, distance];
    }
    return found;
  }
}

/** Makes scenes, and asks for a layout only when the structure is a new one. */
export class Stagehand {
  /** The whole book's is kept apart, so that coming back from a neighbourhood costs nothing. */
  private readonly kept: { whole?: LaidOut; part?: LaidOut } = {};

  async stage(whole: Chart, scope?: Neighbourhood): Promise<Scene> {
    const chart = scope ? whole.around(scope.centre, scope.depth) : whole;
    const labels = chart.spots.map(labeller(chart.spots));
    const request = {
      widths: labels.map((label) => label.width),
      groups: chart.spots.map((spot) => spot.parts.map(([place]) => place)),
      links: chart.links,
      starts: scope ? [0] : chart.spots.flatMap((spot, at) => (spot.isStart ? [at] : [])),
    };
    const structure = JSON.stringify(request);
    const slot = scope ? "part" : "whole";
    let known = this.kept[slot];
    if (known?.structure !== structure) {
      const layout = await call<Layout>("map-layout", request);
      known = { structure, layout, curves: layout.curves.map((each) => new Curve(...each)) };
      this.kept[slot] = known;
    }
    return new Scene(chart, labels, known, scope);
  }
}

export function centreOf([left, top, right, bottom]: Rect): [number, number] {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function grown([left, top, right, bottom]: Rect, by: number): Rect {
  return [left - by, top - by, right + by, bottom + by];
}

export function overlap(a: Rect, b: Rect): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}
