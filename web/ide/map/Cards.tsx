// A paragraph in a few lines: beside the pointer, and at the foot of the map.

import { playedPath } from "../core/navigation";
import { say } from "../core/wording";
import { heading, linkCounts, traits } from "./descriptions";
import type { GraphNode } from "./graph";
import type { MapState } from "./MapState";

const CARD_WIDTH = 270;
const GAP = 10;

function Heading({ node }: { node: GraphNode }) {
  const notes = [node.title, ...traits(node, playedPath.value)].filter(Boolean);
  return (
    <p class="map-heading">
      <b>{heading(node)}</b> <span class="quiet">{notes.join(" · ")}</span>
    </p>
  );
}

export function HoverCard({ map }: { map: MapState }) {
  const node = map.graph.value.get(map.hovered.value);
  const shape = map.scene.value?.shape(node?.key);
  if (!node || !shape || !map.viewport) return null;
  const room = map.viewport.canvas;
  const [left, top, , bottom] = map.viewport.onScreen(shape);
  const style = {
    width: `${Math.min(CARD_WIDTH, room.clientWidth - 2 * GAP)}px`,
    left: `${Math.max(GAP, Math.min(left, room.clientWidth - CARD_WIDTH - GAP))}px`,
    // Above if it can be, where it does not hide what the paragraph leads to.
    ...(top > Math.min(190, room.clientHeight / 2)
      ? { bottom: `${room.clientHeight - top + GAP}px` }
      : { top: `${bottom + GAP}px` }),
  };
  const where = node.parts.map(([, title]) => title).filter(Boolean);
  return (
    <div class="map-card" role="tooltip" style={style}>
      <Heading node={node} />
      {node.opening && <p class="map-opening">{node.opening}</p>}
      {node.error && <p class="map-error">{node.error}</p>}
      <p class="quiet">
        {where.length > 0 && [where.join(" · "), <br key="end" />]}
        {linkCounts(map.graph.value, node)}
      </p>
    </div>
  );
}

export function CurrentCard({ map }: { map: MapState }) {
  const node = map.current.value;
  if (!node) return <p class="map-foot quiet">{say("map.choose")}</p>;
  return (
    <section class="map-foot" aria-label={say("map.current")}>
      <div>
        <Heading node={node} />
        <p class={node.error ? "map-error" : "map-opening"}>{node.error ?? node.opening}</p>
      </div>
      <button type="button" class="button" onClick={() => map.open(node, true)}>
        {say("map.open")}
      </button>
      {node.state === "written" && (
        <button type="button" class="button" onClick={() => map.play(node)}>
          {say("map.play")}
        </button>
      )}
    </section>
  );
}
