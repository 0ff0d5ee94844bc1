// A paragraph in a few lines: beside the pointer, and at the foot of the map.

import { playedPath } from "../core/navigation";
import { say } from "../core/wording";
import type { Spot } from "./chart";
import { heading, linkCounts, traits } from "./describing";
import type { MapState } from "./MapState";

const CARD_WIDTH = 270;
const GAP = 10;

function Heading({ spot }: { spot: Spot }) {
  const notes = [spot.title, ...traits(spot, playedPath.value)].filter(Boolean);
  return (
    <p class="map-heading">
      <b>{heading(spot)}</b> <span class="quiet">{notes.join(" · ")}</span>
    </p>
  );
}

export function HoverCard({ map }: { map: MapState }) {
  const spot = map.chart.value.get(map.hovered.value);
  const shape = map.scene.value?.shape(spot?.key);
  if (!spot || !shape || !map.viewport) return null;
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
  const where = spot.parts.map(([, title]) => title).filter(Boolean);
  return (
    <div class="map-card" role="tooltip" style={style}>
      <Heading spot={spot} />
      {spot.opening && <p class="map-opening">{spot.opening}</p>}
      {spot.error && <p class="map-error">{spot.error}</p>}
      <p class="quiet">
        {where.length > 0 && [where.join(" · "), <br key="end" />]}
        {linkCounts(map.chart.value, spot)}
      </p>
    </div>
  );
}

export function CurrentCard({ map }: { map: MapState }) {
  const spot = map.current.value;
  if (!spot) return <p class="map-foot quiet">{say("map.choose")}</p>;
  return (
    <section class="map-foot" aria-label={say("map.current")}>
      <div>
        <Heading spot={spot} />
        <p class={spot.error ? "map-error" : "map-opening"}>{spot.error ?? spot.opening}</p>
      </div>
      <button type="button" class="button" onClick={() => map.open(spot, true)}>
        {say("map.open")}
      </button>
      {spot.state === "written" && (
        <button type="button" class="button" onClick={() => map.play(spot)}>
          {say("map.play")}
        </button>
      )}
    </section>
  );
}
