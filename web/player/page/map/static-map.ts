// A map that stands in the text, like a picture.

import { make, set } from "../dom";
import type { Wording } from "../wording";
import { cellInWords, mapInWords } from "./describe";
import { type Box, contentBox, type MapEvent, SIDE, wholeOf, widened } from "./geometry";
import { numbersAlong } from "./rulers";
import { group, shape } from "./svg";
import { drawTerrain, legendItems } from "./terrain";
import { drawTokens } from "./tokens";

/** In pixels: the most that the map and one cell may take up, and the room for the numbers. */
const [LONGEST, LARGEST_CELL, MARGIN] = [340, 26, 20];

function drawing(map: MapEvent, { left, top, right, bottom }: Box): SVGElement {
  const [columns, rows] = [right - left, bottom - top];
  const scale = Math.min(LONGEST / Math.max(columns, rows), LARGEST_CELL);
  const [width, height] = [columns * scale, rows * scale];
  const viewBox = [left, top, columns, rows].map((cells) => cells * SIDE).join(" ");
  const pieces = group("g", [...drawTokens(map).values()]);
  const number = (value: number, x: number, y: number) =>
    shape("text.ruled", { x, y }, String(value));
  const along = (cells: number) => MARGIN + (cells - 0.5) * scale;
  const size = { width: width + 2 * MARGIN, height: height + MARGIN };
  return shape(
    "svg.drawing",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, role: "img" },
    shape("svg", { x: MARGIN, y: MARGIN, width, height, viewBox }, drawTerrain(map), pieces),
    ...numbersAlong(left, right, scale).map((x) => number(x, along(x - left), MARGIN / 2)),
    ...numbersAlong(top, bottom, scale).map((y) => number(y, MARGIN / 2, along(y - top))),
  );
}

export function staticMap(map: MapEvent, wording: Wording): HTMLElement {
  const pieces = map.pieces.map((piece) => cellInWords(map, piece, [], wording));
  const label = [mapInWords(map, wording), ...new Set(pieces)].join(". ");
  const picture = drawing(map, widened(contentBox(map), 3, wholeOf(map)));
  const legend = make("ul.legend", ...legendItems(map));
  return make(
    "figure.still-map",
    set(picture, { "aria-label": label }),
    set(legend, { "aria-label": wording.say("map-legend") }),
  );
}
