// A graph with its positions, which the server's layout gives.

import { call } from "../core/server";
import type { Graph, GraphNode } from "./graph";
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
  node: GraphNode;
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

export interface Edge {
  from: Shape;
  to: Shape;
  curve: Curve;
}

export class Scene {
  readonly shapes: Shape[];
  readonly edges: Edge[];
  readonly frames: Frame[];
  readonly bounds: Rect;
  /** The same for scenes that draw the same, as they do while only prose is typed. */
  readonly looks: string;
  private readonly touching = new Map<string, Edge[]>();

  constructor(
    readonly graph: Graph,
    labels: Label[],
    { structure, layout, curves }: LaidOut,
    /** None for the whole book. */
    readonly scope?: Neighbourhood,
  ) {
    this.bounds = [0, 0, layout.width, layout.height];
    this.shapes = graph.nodes.map((node, at) => ({
      node,
      label: labels[at] as Label,
      box: layout.boxes[at] as Rect,
    }));
    this.edges = graph.links.map(([from, to], at) => ({
      from: this.shapes[from] as Shape,
      to: this.shapes[to] as Shape,
      curve: curves[at] as Curve,
    }));
    for (const { key } of graph.nodes) this.touching.set(key, []);
    for (const edge of this.edges) {
      for (const end of new Set([edge.from, edge.to])) this.touching.get(end.node.key)?.push(edge);
    }
    const titles = new Map<string, string>();
    for (const parts of new Set(graph.nodes.map((node) => node.parts))) {
      for (const [depth, [, title]] of parts.entries()) {
        titles.set(String(parts.slice(0, depth + 1).map(([place]) => place)), title);
      }
    }
    this.frames = layout.frames
      .map(([group, box]) => ({ group, box, title: titles.get(String(group)) ?? "" }))
      .sort((a, b) => a.group.length - b.group.length);
    const faces = this.shapes.map(({ node, label }) => [
      [label.name, label.signs, node.number, node.state, node.unreachable, !node.error],
      [graph.cut.onward.has(node.key), graph.cut.back.has(node.key)],
    ]);
    this.looks = structure + faces.join();
  }

  shape(key: string | undefined): Shape | undefined {
    return this.shapes[this.graph.index.get(key ?? "") ?? -1];
  }

  edgesOf(key: string): Edge[] {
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
export class SceneBuilder {
  /** The whole book's is kept apart, so that coming back from a neighbourhood costs nothing. */
  private readonly kept: { whole?: LaidOut; part?: LaidOut } = {};

  async buildScene(whole: Graph, scope?: Neighbourhood): Promise<Scene> {
    const graph = scope ? whole.around(scope.centre, scope.depth) : whole;
    const labels = graph.nodes.map(labeller(graph.nodes));
    const request = {
      widths: labels.map((label) => label.width),
      groups: graph.nodes.map((node) => node.parts.map(([place]) => place)),
      links: graph.links,
      starts: scope ? [0] : graph.nodes.flatMap((node, at) => (node.isStart ? [at] : [])),
    };
    const structure = JSON.stringify(request);
    const slot = scope ? "part" : "whole";
    let known = this.kept[slot];
    if (known?.structure !== structure) {
      const layout = await call<Layout>("map-layout", request);
      known = { structure, layout, curves: layout.curves.map((each) => new Curve(...each)) };
      this.kept[slot] = known;
    }
    return new Scene(graph, labels, known, scope);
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
