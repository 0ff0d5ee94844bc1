// The book as a graph, before anything has a position.

import type { Overview, Paragraph, Place } from "../core/book";
import { foldLoosely } from "../core/fold";

/** A book of a series, or a chapter: its place among its fellows, and its title. */
export type Part = [place: number, title: string];

/** What the overview carries for the map alone. */
export interface ChartNotes {
  groups: { parts: Part[]; keys: string[] }[];
  looseEnds: { key: string; name: string; isPlanned: boolean; place: Place; sources: string[] }[];
}

export interface Spot {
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

export class Chart {
  readonly index: Map<string, number>;
  readonly onward: number[][];
  readonly back: number[][];

  constructor(
    readonly spots: Spot[],
    readonly links: Link[],
    /** The keys of the spots that have links to what this chart leaves out. */
    readonly cut = { onward: new Set<string>(), back: new Set<string>() },
  ) {
    this.index = new Map(spots.map((spot, place) => [spot.key, place]));
    this.onward = spots.map(() => []);
    this.back = spots.map(() => []);
    for (const [from, to] of links) {
      this.onward[from]?.push(to);
      this.back[to]?.push(from);
    }
  }

  get(key: string | undefined): Spot | undefined {
    return this.spots[this.index.get(key ?? "") ?? -1];
  }

  get start(): Spot | undefined {
    return this.spots.find((spot) => spot.isStart) ?? this.spots[0];
  }

  next(key: string, way: "onward" | "back"): Spot[] {
    return (this[way][this.index.get(key) ?? -1] ?? []).flatMap((each) => this.spots[each] ?? []);
  }

  /** What leads to a spot and what follows from it, within so many steps, with no frames. */
  around(key: string, depth: number): Chart {
    // The farthest forerunners come first, which puts them at the top even within a loop.
    const before = this.reach(key, "back", depth).reverse();
    const after = this.reach(key, "onward", depth);
    const following = new Set(after);
    const spots = [...before.filter((each) => !following.has(each)), ...after];
    const index = new Map(spots.map((spot, place) => [spot.key, place]));
    const links = spots.flatMap((spot, from) =>
      this.next(spot.key, "onward").flatMap((target): Link[] => {
        const to = index.get(target.key);
        return to === undefined ? [] : [[from, to]];
      }),
    );
    const cut = (way: "onward" | "back") =>
      new Set(
        [...index.keys()].filter((it) => this.next(it, way).some((to) => !index.has(to.key))),
      );
    const bare = spots.map((spot) => ({ ...spot, parts: [] }));
    return new Chart(bare, links, { onward: cut("onward"), back: cut("back") });
  }

  private reach(key: string, way: "onward" | "back", depth: number): Spot[] {
    const centre = this.get(key);
    const found = new Set(centre ? [centre] : []);
    for (let step = 0; step < depth; step++) {
      for (const spot of [...found]) for (const each of this.next(spot.key, way)) found.add(each);
    }
    return [...found];
  }
}

export function chartOf({ paragraphs, links, problems, chart }: Overview): Chart {
  const partsOf = new Map(
    chart?.groups.flatMap(({ parts, keys }) => keys.map((key) => [key, parts] as const)),
  );
  const errors = new Map(
    problems
      .filter((each) => each.severity === "error")
      .map((each) => [each.paragraph, each.summary] as const)
      .reverse(),
  );
  const spots = paragraphs.map(
    (each): Spot => ({
      ...each,
      state: "written",
      parts: partsOf.get(each.key) ?? [],
      error: errors.get(each.name),
    }),
  );
  const index = new Map(spots.map((spot, place) => [spot.key, place]));
  const all = [...links];
  for (const { key, name, isPlanned, place, sources } of chart?.looseEnds ?? []) {
    const parts = partsOf.get(isPlanned ? key : (sources[0] ?? "")) ?? [];
    for (const source of sources) all.push([index.get(source) ?? 0, spots.length]);
    spots.push({ key, name, place, parts, state: isPlanned ? "planned" : "missing" });
  }
  return new Chart(spots, all);
}

/** Best first: by number, by whole name, by part of a name, and then those in `saying`. */
export function matches(chart: Chart, query: string, saying: readonly string[]): Spot[] {
  const wanted = foldLoosely(query.trim());
  if (!wanted) return [];
  const tests: ((spot: Spot, name: string) => boolean)[] = [
    (spot) => String(spot.number) === wanted,
    (_, name) => name === wanted || name.endsWith(`/${wanted}`),
    (_, name) => name.startsWith(wanted),
    (_, name) => name.includes(wanted),
  ];
  const names = chart.spots.map((spot) => foldLoosely(spot.name));
  const named = tests.flatMap((test) => chart.spots.filter((it, at) => test(it, names[at] ?? "")));
  return [...new Set([...named, ...saying.flatMap((key) => chart.get(key) ?? [])])];
}
