// The ground of a map, and its legend. Each kind is one path, so a large map is a small drawing.

import type { Ground, Terrain } from "../../runtime/format";
import { ariaHidden, make } from "../dom";
import { backgroundOf, cellsWhere, type MapEvent, SIDE, wholeOf } from "./geometry";
import { glyph, group, inkOn, shape } from "./svg";

/** A value that the legend leaves out stands for itself. */
export function terrainOf({ legend }: MapEvent, key: Ground): Terrain {
  const unlisted = { key, label: "", sign: [...String(key ?? "")].slice(0, 2).join("") };
  return legend.find((each) => each.key === key) ?? { ...unlisted, colour: "", texture: "" };
}

/** Punctuation, rings and blocks are only a text map's way of shading, which colour does better. */
function showsSign({ sign, colour }: Terrain): boolean {
  return colour ? /(?![°○◦●□■░▒▓█])[\p{L}\p{N}\p{Sc}\p{So}]/u.test(sign) : sign.trim() !== "";
}

/** The textures are patterns in page.html. */
function paint(d: string, { colour, texture }: Terrain): SVGElement[] {
  const ground = shape(colour ? "path" : "path.bare", { d, fill: colour });
  return texture ? [ground, shape("path", { d, fill: `url(#texture-${texture})` })] : [ground];
}

function sign(terrain: Terrain, x: number, y: number): SVGElement {
  const selector = `text.sign.${inkOn(terrain.colour)}`;
  return glyph(selector, terrain.sign, (x - 0.5) * SIDE, (y - 0.5) * SIDE, SIDE * 0.55);
}

function areas({ rows }: MapEvent): Map<Ground, string> {
  const paths = new Map<Ground, string>();
  for (const [y, row] of rows.entries()) {
    let start = 0;
    for (const [x, ground] of row.entries()) {
      if (row[x + 1] === ground) continue;
      const width = (x + 1 - start) * SIDE;
      const run = `M${start * SIDE} ${y * SIDE}h${width}v${SIDE}h${-width}z`;
      paths.set(ground, (paths.get(ground) ?? "") + run);
      start = x + 1;
    }
  }
  return paths;
}

/** The sides between neighbours that differ in what `kind` says of them. */
function borders({ rows }: MapEvent, kind: (ground: Ground) => unknown): string {
  let path = "";
  for (const [y, row] of rows.entries()) {
    for (const [x, ground] of row.entries()) {
      const differs = (other?: Ground) => other !== undefined && kind(other) !== kind(ground);
      if (differs(row[x + 1])) path += `M${(x + 1) * SIDE} ${y * SIDE}v${SIDE}`;
      if (differs(rows[y + 1]?.[x])) path += `M${x * SIDE} ${(y + 1) * SIDE}h${SIDE}`;
    }
  }
  return path;
}

export function drawTerrain(map: MapEvent): SVGElement {
  const { right, bottom } = wholeOf(map);
  const size = { width: right * SIDE, height: bottom * SIDE };
  const background = backgroundOf(map);
  const kinds = [...areas(map)].map(([key, path]) => ({ key, path, terrain: terrainOf(map, key) }));
  const signs = kinds
    .filter(({ key, terrain }) => key !== background && showsSign(terrain))
    .flatMap(({ key, terrain }) =>
      cellsWhere(map, (ground) => ground === key).map(({ x, y }) => sign(terrain, x, y)),
    );
  return group("g.terrain", [
    ...kinds.flatMap(({ path, terrain }) => paint(path, terrain)),
    shape("rect", { ...size, fill: "url(#texture-squares)" }),
    shape("path.border", { d: borders(map, (ground) => ground) }),
    shape("path.border.outer", { d: borders(map, (ground) => ground === background) }),
    ...signs,
    shape("rect.dusk", size),
  ]);
}

/** Only what occurs, so that the legend gives nothing away. */
export function legendItems(map: MapEvent): HTMLElement[] {
  const occurring = new Set<unknown>(map.rows.flat());
  const background = backgroundOf(map);
  return map.legend
    .filter(({ key, label }) => occurring.delete(key) && label)
    .map((terrain) => {
      const swatch = shape(
        "svg.drawing",
        { viewBox: `0 0 ${SIDE} ${SIDE}` },
        ...paint(`M0 0h${SIDE}v${SIDE}H0z`, terrain),
        terrain.key !== background && showsSign(terrain) && sign(terrain, 1, 1),
        shape("rect.dusk", { width: SIDE, height: SIDE }),
      );
      return make("li", ariaHidden(make("span.swatch", swatch)), terrain.label);
    });
}
