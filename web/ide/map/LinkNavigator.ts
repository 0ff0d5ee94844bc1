// Walking along links with the arrow keys.

import type { Graph, GraphNode } from "./graph";

type Way = "onward" | "back";

export interface Step {
  node: GraphNode;
  /** Which it is, from 1, of how many that the step could have gone to. */
  place: number;
  among: number;
}

export class LinkNavigator {
  /** Each step taken, so that the opposite key retraces it. */
  private steps: { from: string; to: string; way: Way }[] = [];

  /** `across` gives a node's place from left to right. */
  constructor(private readonly across: (key: string) => number) {}

  follow(graph: Graph, here: string, way: Way): Step | undefined {
    const last = this.lastStep(here);
    const options = this.options(graph, here, way);
    const origin = last && last.way !== way && options.find((each) => each.key === last.from);
    const node = origin || options[0];
    if (!node) return undefined;
    // After a step down is retraced, left and right go on from the step before it.
    if (origin && this.steps.length > 1) this.steps.pop();
    else this.steps.push({ from: here, to: node.key, way });
    const { from, way: taken } = this.steps.at(-1) ?? { from: here, way };
    return placed(node, this.options(graph, from, taken));
  }

  /** To another of the places that the last step could have gone to. */
  toSibling(graph: Graph, here: string, by: 1 | -1): Step | undefined {
    let last = this.lastStep(here);
    if (!last) {
      const [source] = this.options(graph, here, "back");
      if (!source) return undefined;
      last = { from: source.key, to: here, way: "onward" };
      this.steps.push(last);
    }
    const options = this.options(graph, last.from, last.way);
    const node = options.at((options.findIndex((each) => each.key === here) + by) % options.length);
    if (!node || node.key === here) return undefined;
    last.to = node.key;
    return placed(node, options);
  }

  private lastStep(here: string) {
    if (this.steps.at(-1)?.to !== here) this.steps = [];
    return this.steps.at(-1);
  }

  private options(graph: Graph, key: string, way: Way): GraphNode[] {
    return graph
      .next(key, way)
      .filter((each) => each.key !== key)
      .sort((a, b) => this.across(a.key) - this.across(b.key));
  }
}

function placed(node: GraphNode, options: GraphNode[]): Step {
  return { node, place: options.indexOf(node) + 1, among: options.length };
}
