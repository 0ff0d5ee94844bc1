// The keys of the map. They go by position, so that they work in a Russian layout too.

import { DEPTHS, type MapState } from "./MapState";

export const ZOOM_STEP = 1.5;
const PAN_STEP = 90;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [-PAN_STEP, 0],
  ArrowRight: [PAN_STEP, 0],
  ArrowUp: [0, -PAN_STEP],
  ArrowDown: [0, PAN_STEP],
};

function actionOf(map: MapState, event: KeyboardEvent, search: () => void) {
  const pan = PANS[event.key];
  if (pan && event.shiftKey) return () => map.viewport?.panBy(...pan);
  const zoomIn = () => map.viewport?.zoomBy(ZOOM_STEP);
  const actions: Record<string, () => void> = {
    ArrowDown: () => map.walk("onward"),
    ArrowUp: () => map.walk("back"),
    ArrowLeft: () => map.walk(-1),
    ArrowRight: () => map.walk(1),
    Home: () => {
      const starts = map.graph.peek().nodes.filter((node) => node.isStart);
      const here = starts.findIndex((node) => node.key === map.current.peek()?.key);
      map.goTo(starts[(here + 1) % starts.length]);
    },
    Enter: () => map.open(map.current.peek(), true),
    KeyP: () => map.play(map.current.peek()),
    KeyN: () => {
      map.depth.value = (map.depth.peek() + 1) % (DEPTHS.length + 1);
    },
    "+": zoomIn,
    "=": zoomIn,
    "-": () => map.viewport?.zoomBy(1 / ZOOM_STEP),
    "0": () => map.viewport?.fit(),
    "/": search,
    Slash: search,
  };
  return actions[event.key] ?? actions[event.code];
}

export function handleKey(map: MapState, event: KeyboardEvent, search: () => void): void {
  const action = event.ctrlKey || event.metaKey || event.altKey || actionOf(map, event, search);
  if (typeof action !== "function") return;
  event.preventDefault();
  action();
}
