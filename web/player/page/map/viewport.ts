// The window onto the live map: it moves the drawing under the camera, and keeps the rulers.

import type { Cell } from "../../runtime/format";
import { fill, part } from "../dom";
import { Camera, type Point } from "./camera";
import { drawEdgeMarkers } from "./edge-markers";
import { follow, frame } from "./framing";
import { boxOf, type MapEvent, SIDE, wholeOf, widened } from "./geometry";
import { drawRulers, RULER } from "./rulers";
import { shape } from "./svg";

export class Viewport {
  readonly camera = new Camera(RULER);
  /** What is put in here moves with the map. */
  readonly world = shape("g.world");
  private readonly rulers = shape("g");
  private readonly edgeMarkers = shape("g");
  private readonly element = part("map");
  private map: MapEvent | null = null;
  private targets: Cell[] = [];
  private current: Cell | null = null;
  /** The reader has zoomed or panned, and the view is theirs until they give it back. */
  private isUserControlled = false;

  constructor() {
    this.element.append(
      shape("svg.drawing", { "aria-hidden": "true" }, this.world, this.edgeMarkers, this.rulers),
    );
    new ResizeObserver(() => this.refit()).observe(this.element);
    part("zoom-in").addEventListener("click", () => this.step(1.4));
    part("zoom-out").addEventListener("click", () => this.step(1 / 1.4));
    part("zoom-fit").addEventListener("click", () => this.fit());
  }

  show(map: MapEvent, targets: Cell[], isNew: boolean): void {
    Object.assign(this, { map, targets });
    if (isNew) this.isUserControlled = false;
    this.updateCamera(this.measure() || isNew);
  }

  refit(): void {
    if (this.measure()) this.updateCamera(true);
  }

  /** Picks out the cell's numbers on the rulers. */
  point(cell: Cell | null): void {
    this.current = cell;
    if (this.map) fill(this.rulers, drawRulers(this.camera, wholeOf(this.map), cell));
  }

  reveal(cell: Cell): void {
    if (this.map) this.camera.reveal(widened(boxOf(cell), 1, wholeOf(this.map)));
    this.apply(true);
  }

  pan(by: Point): void {
    this.camera.pan(by);
    this.isUserControlled = true;
    this.apply(false);
  }

  zoom(factor: number, about: Point, glides = false): void {
    this.camera.zoom(factor, about);
    this.isUserControlled = true;
    this.apply(glides);
  }

  private step(factor: number): void {
    const { current, camera } = this;
    const { left, top, right, bottom } = current ? boxOf(current) : camera.seen;
    this.zoom(factor, camera.toPixels((left + right) / 2, (top + bottom) / 2), true);
  }

  /** From the framed view to the whole map, and from any other back to the framed one. */
  private fit(): void {
    if (!this.map) return;
    this.isUserControlled = !this.isUserControlled;
    if (this.isUserControlled) this.camera.centre(wholeOf(this.map), 0);
    else frame(this.camera, this.map, this.targets, true);
    this.apply(true);
  }

  /** Whether the size has changed. A view that is folded away keeps the one it had. */
  private measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.element;
    return this.map !== null && width > 0 && this.camera.resize(width, height, wholeOf(this.map));
  }

  private updateCamera(afresh: boolean): void {
    if (!this.map) return;
    if (this.isUserControlled) follow(this.camera, this.map, this.targets);
    else frame(this.camera, this.map, this.targets, afresh);
    this.apply(!afresh);
  }

  private apply(glides: boolean): void {
    const { x, y } = this.camera.toPixels(0, 0);
    this.world.classList.toggle("glides", glides);
    this.world.style.transform = `translate(${x}px, ${y}px) scale(${this.camera.scale / SIDE})`;
    this.point(this.current);
    if (this.map) fill(this.edgeMarkers, drawEdgeMarkers(this.camera, this.map));
  }
}
