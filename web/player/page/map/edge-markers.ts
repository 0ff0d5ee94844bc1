// Pieces that are out of view, as small discs on the view's edge, so that none creeps up unseen.

import type { Camera } from "./camera";
import { clamp, isOn, type MapEvent } from "./geometry";
import { glyph, inkOn, shape } from "./svg";
import { signOf } from "./tokens";

/** In pixels. */
const RADIUS = 7;

export function drawEdgeMarkers(camera: Camera, map: MapEvent): SVGElement[] {
  const { left, top, right, bottom } = camera.seen;
  const inset = (RADIUS + 1) / camera.scale;
  return map.pieces.flatMap((piece) => {
    const [x, y] = [piece.x - 1 + piece.size / 2, piece.y - 1 + piece.size / 2];
    if (!isOn(map, piece) || (left < x && x < right && top < y && y < bottom)) return [];
    const at = camera.toPixels(
      clamp(x, left + inset, right - inset),
      clamp(y, top + inset, bottom - inset),
    );
    const { colour } = piece;
    return shape(
      "g.edge-marker",
      {},
      shape(colour ? "circle" : "circle.bare", { cx: at.x, cy: at.y, r: RADIUS, fill: colour }),
      glyph(`text.${inkOn(colour)}`, signOf(piece), at.x, at.y, 9),
    );
  });
}
