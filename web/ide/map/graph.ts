// The book as a graph, before anything has a position.

import type { Overview, Paragraph, Part, Place } from "../core/book";
import { foldLoosely } from "../core/case-fold";

export interface GraphNode {
  key: string;
  name: string;
  /** A planned one lies in a planned book of the series. A missing one is only linked to. */
  state: "written" | "planned" | "missing";
  /** Its heading, or if it has none the first link to it. */
  place: Place;
  parts: Part[];
  number?: number;
  title?: string | null;
  opening?: string;
  ending?: Paragraph["ending"];
  isStart?: boolean;
  unreachable?: boolean;
  /** The first of its errors. */
  error?: string;
}

export type Link = [from: number, to: number];

export class Graph {
  readonly index: Map<string, number>;
  readonly onward: number[][];
  readonly back: number[][];

  constructor(
    readonly nodes: GraphNode[],
    readonly links: Link[],
    /** The keys of the nodes that have links to what this graph leaves out. */
    readonly cut = { onward: new Set<string>(), back: new Set<string>() },
  ) {
    this.index = new Map(nodes.map((node, place) => [node.key, place]));
    this.onward = nodes.map(() => []);
    this.back = nodes.map(() => []);
    for (const [from, to] of links) {
      this.onward[from]?.push(to);
      this.back[to]?.push(from);
    }
  }

  get(key: string | undefined): GraphNode | undefined {
    return this.nodes[this.index.get(key ?? "") ?? -1];
  }

  get start(): GraphNode | undefined {
    return this.nodes.find((node) => node.isStart) ?? this.nodes[0];
  }

  next(key: string, way: "onward" | "back"): GraphNode[] {
    return (this[way][this.index.get(key) ?? -1] ?? []).flatMap((each) => this.nodes[each] ?? []);
  }

  /** What leads to a node and what follows from it, within so many steps, with no frames. */
  around(key: string, depth: number): Graph {
    // The farthest forerunners come first, which puts them at the top even within a loop.
    const before = this.reach(key, "back", depth).reverse();
    const after = this.reach(key, "onward", depth);
    const following = new Set(after);
    const nodes = [...before.filter((each) => !following.has(each)), ...after];
    const index = new Map(nodes.map((node, place) => [node.key, place]));
    const links = nodes.flatMap((node, from) =>
      this.next(node.key, "onward").flatMap((target): Link[] => {
        const to = index.get(target.key);
        return to === undefined ? [] : [[from, to]];
      }),
    );
    const cut = (way: "onward" | "back") =>
      new Set(
        [...index.keys()].filter((it) => this.next(it, way).some((to) => !index.has(to.key))),
      );
    const bare = nodes.map((node) => ({ ...node, parts: [] }));
    return new Graph(bare, links, { onward: cut("onward"), back: cut("back") });
  }

  private reach(key: string, way: "onward" | "back", depth: number): GraphNode[] {
    const centre = this.get(key);
    const found = new Set(centre ? [centre] : []);
    for (let step = 0; step < depth; step++) {
      for (const node of [...found]) for (const each of this.next(node.key, way)) found.add(each);
    }
    return [...found];
  }
}

export function graphOf({ paragraphs, links, problems, chart }: Overview): Graph {
  const partsOf = new Map(
    chart?.groups.flatMap(({ parts, keys }) => keys.map((key) => [key, parts] as const)),
  );
  const errors = new Map(
    problems
      .filter((each) => each.severity === "error")
      .map((each) => [each.paragraph, each.summary] as const)
      .reverse(),
  );
  const nodes = paragraphs.map(
    (each): GraphNode => ({
      ...each,
      state: "written",
      parts: partsOf.get(each.key) ?? [],
      error: errors.get(each.name),
    }),
  );
  const index = new Map(nodes.map((node, place) => [node.key, place]));
  const all = [...links];
  for (const { key, name, isPlanned, place, sources } of chart?.looseEnds ?? []) {
    const parts = partsOf.get(isPlanned ? key : (sources[0] ?? "")) ?? [];
    for (const source of sources) all.push([index.get(source) ?? 0, nodes.length]);
    nodes.push({ key, name, place, parts, state: isPlanned ? "planned" : "missing" });
  }
  return new Graph(nodes, all);
}

/** Best first: by number, by whole name, by part of a name, and then those in `saying`. */
export function matches(graph: Graph, query: string, saying: readonly string[]): GraphNode[] {
  const wanted = foldLoosely(query.trim());
  if (!wanted) return [];
  const tests: ((node: GraphNode, name: string) => boolean)[] = [
    (node) => String(node.number) === wanted,
    (_, name) => name === wanted || name.endsWith(`/${wanted}`),
    (_, name) => name.startsWith(wanted),
    (_, name) => name.includes(wanted),
  ];
  const names = graph.nodes.map((node) => foldLoosely(node.name));
  const named = tests.flatMap((test) => graph.nodes.filter((it, at) => test(it, names[at] ?? "")));
  return [...new Set([...named, ...saying.flatMap((key) => graph.get(key) ?? [])])];
}
