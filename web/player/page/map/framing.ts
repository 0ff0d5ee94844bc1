// Where the camera looks after a move. A map that shifts is hard to aim at, so it seldom does.

import type { Cell } from "../../runtime/format";
import type { Camera } from "./camera";
import {
  type Box,
  boxOf,
  contentBox,
  holds,
  isOn,
  type MapEvent,
  union,
  wholeOf,
  widened,
} from "./geometry";

/** A cell's side in pixels: the most that framing gives, and the least that a finger can hit. */
const LARGEST = 44;
export const FINGER = 24;

/** In cells, from a chosen piece. */
const NEAR = 3;

/** Where the reader is about to act, or null if nowhere. */
function focusBox(map: MapEvent, targets: Cell[]): Box | null {
  const chosen = map.pieces.filter((piece) => piece.chosen && isOn(map, piece));
  const isNear = ({ x, y }: Cell) =>
    chosen.every((piece) => Math.max(Math.abs(piece.x - x), Math.abs(piece.y - y)) <= NEAR);
  const box = union([...targets.filter(isNear), ...chosen].map(boxOf));
  return box && widened(box, 0.5, wholeOf(map));
}

/** Shows all that matters. If fingers could not play at that size, shows the action alone. */
export function frame(camera: Camera, map: MapEvent, targets: Cell[], afresh: boolean): void {
  const matters = contentBox(map, targets);
  const around = widened(matters, 2, wholeOf(map));
  // A map that all but fits is shown whole, and then never has to move.
  const least = Math.max(Math.min(camera.scaleFor(around), LARGEST) * 0.8, FINGER);
  const isNearlyAll = camera.scaleFor(wholeOf(map)) >= least;
  const roomy = isNearlyAll ? wholeOf(map) : around;
  const scale = Math.min(camera.scaleFor(roomy), LARGEST);
  const busy = focusBox(map, targets);
  const isTooSmall = scale < FINGER && matchMedia("(pointer: coarse)").matches;
  // While dice are entered nothing is offered, but the action is still where it was.
  if (isTooSmall && !busy && !afresh) return;
  if (isTooSmall && busy) {
    const close = Math.max(scale, Math.min(camera.scaleFor(busy), FINGER * 1.1));
    const isFine = holds(camera.seen, busy) && camera.scale >= Math.min(close, FINGER);
    if (afresh || !isFine) camera.centre(busy, close);
  } else if (afresh || !holds(camera.seen, matters) || camera.scale < scale * 0.7) {
    camera.centre(roomy, scale);
  }
}

/** For a view that the reader has set: keeps its size, and moves it only if nothing is to hand. */
export function follow(camera: Camera, map: MapEvent, targets: Cell[]): void {
  const chosen = focusBox(map, []);
  const [first] = targets;
  if (chosen) camera.reveal(widened(chosen, 1, wholeOf(map)));
  else if (first && !targets.some((cell) => holds(camera.seen, boxOf(cell)))) {
    camera.centre(boxOf(first), camera.scale);
  }
}
