// A paragraph of the map in words.

import { say } from "../core/wording";
import type { Graph, GraphNode } from "./graph";

export function heading({ number, name }: GraphNode): string {
  return number && String(number) !== name ? `${number} ${name}` : name;
}

/** What its marks on the map mean. */
export function traits(node: GraphNode, played: readonly string[]): string[] {
  return [
    node.isStart && "start",
    node.ending,
    node.state !== "written" && node.state,
    node.unreachable && "unreachable",
    played.includes(node.key) && "played",
  ].flatMap((each) => (each ? say(`map.${each}`) : []));
}

export function linkCounts(graph: Graph, { key }: GraphNode): string {
  const count = (way: "onward" | "back") => ({ count: graph.next(key, way).length });
  return `${say("map.ways-in", count("back"))}, ${say("map.ways-out", count("onward"))}`;
}

export function screenReaderText(graph: Graph, node: GraphNode, played: readonly string[]): string {
  const parts = [heading(node), node.title, ...traits(node, played), linkCounts(graph, node)];
  return [parts.filter(Boolean).join(". "), node.error, node.opening].filter(Boolean).join(". ");
}
