// A paragraph of the map in words.

import { say } from "../core/wording";
import type { Chart, Spot } from "./chart";

export function heading({ number, name }: Spot): string {
  return number && String(number) !== name ? `${number} ${name}` : name;
}

/** What its marks on the map mean. */
export function traits(spot: Spot, played: readonly string[]): string[] {
  return [
    spot.isStart && "start",
    spot.ending,
    spot.state !== "written" && spot.state,
    spot.unreachable && "unreachable",
    played.includes(spot.key) && "played",
  ].flatMap((each) => (each ? say(`map.${each}`) : []));
}

export function linkCounts(chart: Chart, { key }: Spot): string {
  const count = (way: "onward" | "back") => ({ count: chart.next(key, way).length });
  return `${say("map.ways-in", count("back"))}, ${say("map.ways-out", count("onward"))}`;
}

export function spoken(chart: Chart, spot: Spot, played: readonly string[]): string {
  const parts = [heading(spot), spot.title, ...traits(spot, played), linkCounts(chart, spot)];
  return [parts.filter(Boolean).join(". "), spot.error, spot.opening].filter(Boolean).join(". ");
}
