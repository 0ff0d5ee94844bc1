// Sets a small box by a cell of the live map, where it hides least.

import { part } from "../dom";
import type { Point } from "./camera";
import { clamp } from "./geometry";

/** `gap` pixels below the point or above it: on the side that is asked for, if there is room. */
export function placeBy(box: HTMLElement, point: Point, gap: number, above = false): void {
  const { clientWidth, clientHeight } = part("map-frame");
  const [over, under] = [point.y - gap - box.offsetHeight, point.y + gap];
  const top = (above && over >= 0) || under + box.offsetHeight > clientHeight ? over : under;
  const left = clamp(point.x - box.offsetWidth / 2, 0, clientWidth - box.offsetWidth);
  Object.assign(box.style, { left: `${left}px`, top: `${Math.max(top, 0)}px` });
}
