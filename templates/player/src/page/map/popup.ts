// Sets a small box by a cell of the live map, where it hides least.

import { part } from "../dom";
import type { Point } from "./camera";
import { clamp } from "./geometry";

/** `gap` pixels below the point, or above it if there is no room. */
export function placeBy(box: HTMLElement, point: Point, gap: number): void {
  const { clientWidth, clientHeight } = part("map-frame");
  const fits = point.y + gap + box.offsetHeight <= clientHeight;
  const top = fits ? point.y + gap : point.y - gap - box.offsetHeight;
  const left = clamp(point.x - box.offsetWidth / 2, 0, clientWidth - box.offsetWidth);
  Object.assign(box.style, { left: `${left}px`, top: `${Math.max(top, 0)}px` });
}
