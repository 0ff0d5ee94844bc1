// The mouse and fingers on the map: pointing, tapping, holding, dragging, pinching and the wheel.

import type { Point } from "./camera";

export interface Gestures {
  /** Null when the mouse has left. */
  hover(point: Point | null): void;
  /** A finger that rests, which is its way of pointing. */
  hold(point: Point): void;
  tap(point: Point, byFinger: boolean): void;
  pan(by: Point): void;
  zoom(factor: number, about: Point): void;
}

/** A press that wanders less than this many pixels is still a tap. */
const SLACK = 8;
const HOLD_MILLISECONDS = 450;

const apart = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

export function watchGestures(element: HTMLElement, on: Gestures): void {
  const pressed = new Map<number, Point>();
  let [dragged, byFinger] = [false, false];
  let isHeld = false;
  let holding: number | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    dragged = pressed.size > 0;
    byFinger = event.pointerType === "touch";
    pressed.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
    isHeld = false;
    clearTimeout(holding);
    if (!byFinger) return;
    holding = setTimeout(() => {
      isHeld = !dragged;
      if (isHeld) on.hold(pointOf(event));
    }, HOLD_MILLISECONDS);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return on.hover(to);
    if (!dragged && apart(from, to) < SLACK) return;
    dragged = true;
    pressed.set(event.pointerId, to);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    on.pan({ x: (to.x - from.x) / pressed.size, y: (to.y - from.y) / pressed.size });
    if (!other || !apart(from, other)) return;
    const between = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    on.zoom(apart(to, other) / apart(from, other), between);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, ({ pointerId }) => {
      pressed.delete(pointerId);
      clearTimeout(holding);
    });
  }
  element.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") on.hover(null);
  });
  element.addEventListener("click", (event) => {
    // The second half of a double click would land on a choice that the reader has not seen.
    if (!dragged && !isHeld && event.detail < 2) on.tap(pointOf(event), byFinger);
  });
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a slow wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    on.zoom(Math.exp(-pixels / 500), pointOf(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
}
