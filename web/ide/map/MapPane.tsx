// The shape of the book: a box for each paragraph, and a line for each link.

import "./map.css";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { overview } from "../core/book";
import { IconButton } from "../core/IconButton";
import { preference } from "../core/preferences";
import { say } from "../core/wording";
import { CurrentCard, HoverCard } from "./Cards";
import { handleKey, ZOOM_STEP } from "./keys";
import { Legend } from "./Legend";
import { MapSearch } from "./MapSearch";
import { DEPTHS, MapState } from "./MapState";

const showsLegend = preference("map-legend", false);

export function MapPane({ visible }: { visible: boolean }) {
  const map = useMemo(() => new MapState(), []);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => (canvas.current ? map.attach(canvas.current) : undefined), []);
  useEffect(() => (visible ? map.follow() : undefined), [visible]);

  const spotAt = (event: MouseEvent) => map.viewport?.shapeAt(event.offsetX, event.offsetY)?.node;
  const clicked = useRef(false);

  function onClick(event: MouseEvent) {
    // A neighbourhood moves at the first click, so the second may land anywhere.
    if (event.detail > 1) {
      if (clicked.current) map.open(map.current.peek(), true);
      return;
    }
    const node = map.graph.peek().get(spotAt(event)?.key);
    clicked.current = Boolean(node);
    surface.current?.focus();
    map.open(node, false);
  }

  function hover(key: string | undefined) {
    map.hovered.value = key;
    canvas.current?.classList.toggle("pointing", key !== undefined);
  }

  return (
    <div class="map">
      <div class="toolbar">
        {visible && <MapSearch map={map} field={field} onDone={() => surface.current?.focus()} />}
        <Controls map={map} />
      </div>
      <div class="map-room">
        <div
          ref={surface}
          class="map-stage"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
          tabIndex={0}
          aria-label={say("map.name")}
          aria-description={say("map.how")}
          onKeyDown={(event) => handleKey(map, event, () => field.current?.select())}
        >
          <canvas
            ref={canvas}
            onClick={onClick}
            onPointerMove={(event) => hover(event.buttons ? undefined : spotAt(event)?.key)}
            onPointerLeave={() => hover(undefined)}
          />
        </div>
        {visible && <Status map={map} />}
        {visible && <HoverCard map={map} />}
        <p class="spoken" aria-live="polite">
          {map.announcement}
        </p>
      </div>
      {showsLegend.value && <Legend />}
      {visible ? <CurrentCard map={map} /> : <p class="map-foot" />}
    </div>
  );
}

function Controls({ map }: { map: MapState }) {
  return (
    <>
      <select
        aria-label={say("map.scope")}
        value={map.depth.value}
        onChange={({ currentTarget }) => {
          map.depth.value = Number(currentTarget.value);
        }}
      >
        <option value={0}>{say("map.whole")}</option>
        {DEPTHS.map((count) => (
          <option key={count} value={count}>
            {say("map.within", { count })}
          </option>
        ))}
      </select>
      <span class="map-buttons">
        <IconButton
          label={say("map.zoom-out")}
          path="M3 8h10"
          onClick={() => map.viewport?.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          label={say("map.zoom-in")}
          path="M3 8h10M8 3v10"
          onClick={() => map.viewport?.zoomBy(ZOOM_STEP)}
        />
        <IconButton
          label={say("map.fit")}
          path="M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"
          onClick={() => map.viewport?.fit()}
        />
        <IconButton
          label={say("map.legend")}
          path="M2.5 4h1M6.5 4h7M2.5 8h1M6.5 8h7M2.5 12h1M6.5 12h7"
          pressed={showsLegend.value}
          onClick={() => {
            showsLegend.value = !showsLegend.value;
          }}
        />
      </span>
    </>
  );
}

function Status({ map }: { map: MapState }) {
  const { failure, paragraphs, edits } = overview.value;
  const isBare = edits >= 0 && !paragraphs.length;
  const waiting = map.scene.value ? "" : say(isBare ? "map.empty" : "map.drawing");
  const text = failure || map.failure.value || waiting;
  return text ? (
    <p class="map-status empty" role="status">
      {text}
    </p>
  ) : null;
}
