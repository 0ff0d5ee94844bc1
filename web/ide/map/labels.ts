// What is written in each paragraph's box, and how wide that makes it.

import type { GraphNode } from "./graph";

export const FAMILY = 'system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';
export const NAME_FONT = `12px ${FAMILY}`;
export const PADDING = 8;
export const SIGN_ROOM = 14;
const LONGEST_NAME = 20;
const NARROWEST = 44;

export type Sign = "start" | "victory" | "death" | "end";

export interface Label {
  signs: Sign[];
  /** Empty where the name says it already. */
  number: string;
  name: string;
  width: number;
}

const textMeasurer = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
textMeasurer.font = NAME_FONT;

/** Numbers are dealt anew as a book grows, so each gets the room of the longest. */
export function labeller(nodes: GraphNode[]): (node: GraphNode) => Label {
  const highest = nodes.reduce((most, node) => Math.max(most, node.number ?? 0), 10);
  const numberRoom = textMeasurer.measureText(`${"0".repeat(String(highest).length)} `).width;
  return (node) => {
    // The frame says which book it is in.
    const bare = node.state === "missing" ? node.name : node.name.replace(/^.*\//, "");
    const letters = [...bare];
    const name =
      letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : bare;
    const number = node.number && String(node.number) !== bare ? String(node.number) : "";
    const signs = [node.isStart && ("start" as const), node.ending].flatMap((each) => each || []);
    const text = textMeasurer.measureText(name).width + (number ? numberRoom : 0);
    const width = Math.max(NARROWEST, Math.ceil(text) + signs.length * SIGN_ROOM + 2 * PADDING);
    return { signs, number, name, width };
  };
}
