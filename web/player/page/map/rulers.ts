// The numbers of the columns and rows.

import type { Cell } from "../../runtime/format";
import type { Camera } from "./camera";
import { type Box, widened } from "./geometry";
import { shape } from "./svg";

/** The room for them, in pixels, along the top and the left of the live map. */
export const RULER = 20;

/** Those of the cells between two edges, thinned out when cells of `scale` pixels are too small. */
export function numbersAlong(from: number, to: number, scale: number): number[] {
  const step = [1, 2, 5, 10, 50].find((cells) => cells * scale >= 18) ?? 1000;
  const first = Math.ceil(Math.ceil(from + 0.5) / step);
  const length = Math.floor((to + 0.5) / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** They keep to the edges of the view, wherever the map is moved. */
export function drawRulers(camera: Camera, whole: Box, current: Cell | null): SVGElement[] {
  const { left, top, right, bottom } = widened(camera.seen, 0, whole);
  const corner = camera.toPixels(left, top);
  const number = (value: number, isCurrent: boolean, x: number, y: number) =>
    shape(isCurrent ? "text.ruled.current" : "text.ruled", { x, y }, String(value));
  return [
    shape("path.margin", { d: `M0 0H9999V${RULER}H${RULER}V9999H0z` }),
    ...numbersAlong(left, right, camera.scale).map((x) =>
      number(x, x === current?.x, camera.toPixels(x - 0.5, 0).x, corner.y - RULER / 2),
    ),
    ...numbersAlong(top, bottom, camera.scale).map((y) =>
      number(y, y === current?.y, corner.x - RULER / 2, camera.toPixels(0, y - 0.5).y),
    ),
  ];
}
