// What the marks mean, drawn by the code that draws the map, and the keys.

import { useEffect, useRef } from "preact/hooks";
import { isDark } from "../core/theme";
import { say } from "../core/wording";
import type { GraphNode } from "./graph";
import { labeller } from "./labels";
import { readPalette } from "./palette";
import type { Shape } from "./scene";
import { drawBadges, drawEllipsis, drawHalo, drawShape, type Halo } from "./shapes";

const [WIDTH, HEIGHT, SCALE] = [46, 30, 0.75];

const SAMPLES: Record<string, Partial<GraphNode> & { halo?: Halo; isCut?: boolean }> = {
  start: { isStart: true },
  victory: { ending: "victory" },
  death: { ending: "death" },
  end: { ending: "end" },
  unreachable: { unreachable: true },
  error: { error: "error" },
  missing: { state: "missing" },
  planned: { state: "planned" },
  current: { halo: "current" },
  played: { halo: "played" },
  match: { halo: "found" },
  beyond: { isCut: true },
};

const KEYS = {
  walk: "↓ ↑",
  aside: "← →",
  start: "Home",
  open: "Enter",
  play: "P",
  near: "N",
  zoom: "+ − 0",
  pan: "Shift ←",
  search: "/",
};

function Sample({ halo, isCut, ...marks }: (typeof SAMPLES)[string]) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const place = { path: "", line: 0, start: 0, end: 0 };
    const node: GraphNode = { key: "", name: "", state: "written", place, parts: [], ...marks };
    const shape: Shape = { node, label: labeller([])(node), box: [8, 7, 52, 33] };
    const brush = { pen, palette: readPalette(), scale: 1 };
    pen.canvas.width = WIDTH * devicePixelRatio;
    pen.canvas.height = HEIGHT * devicePixelRatio;
    pen.scale(SCALE * devicePixelRatio, SCALE * devicePixelRatio);
    drawShape(brush, shape);
    drawBadges(brush, shape, 1);
    if (halo) drawHalo(brush, shape, halo);
    if (isCut) drawEllipsis(brush, shape.box, true);
  }, [isDark.value]);
  return <canvas ref={canvas} style={{ width: `${WIDTH}px`, height: `${HEIGHT}px` }} />;
}

export function Legend() {
  return (
    <section class="map-legend" aria-label={say("map.legend")}>
      <ul>
        {Object.entries(SAMPLES).map(([name, sample]) => (
          <li key={name}>
            <Sample {...sample} />
            {say(`map.${name}`)}
          </li>
        ))}
      </ul>
      <ul class="quiet">
        {Object.entries(KEYS).map(([name, keys]) => (
          <li key={name}>
            <kbd>{keys}</kbd>
            {say(`map.key-${name}`)}
          </li>
        ))}
      </ul>
    </section>
  );
}
