// The book's layer, kept as pictures so that moving a crowded map need not draw it again.

import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import { paintBook } from "./layers";
import type { Palette } from "./palette";
import type { Rect, Scene } from "./scene";

/** With no more things than this in sight, every frame is drawn afresh. */
const CHEAP = 500;
const THUMBNAIL_PIXELS = 1_500_000;
const LONGEST_SIDE = 4096;

export interface Camera {
  view: ZoomTransform;
  width: number;
  height: number;
  /** Pixels of the screen to one of the page. */
  density: number;
}

export function visibleRect({ view, width, height }: Camera): Rect {
  return [...view.invert([0, 0]), ...view.invert([width, height])];
}

export function applyCamera(pen: CanvasRenderingContext2D, { view, density }: Camera): void {
  pen.setTransform(view.k * density, 0, 0, view.k * density, view.x * density, view.y * density);
}

export function resize(canvas: HTMLCanvasElement, camera: Camera): CanvasRenderingContext2D {
  const width = Math.max(1, Math.round(camera.width * camera.density));
  const height = Math.max(1, Math.round(camera.height * camera.density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
}

class Picture {
  readonly canvas = document.createElement("canvas");
  camera?: Camera;
  itemCount = 0;

  take(scene: Scene, palette: Palette, camera: Camera): void {
    const pen = resize(this.canvas, camera);
    pen.resetTransform();
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    applyCamera(pen, camera);
    this.itemCount = paintBook({ pen, palette, scale: camera.view.k }, scene, visibleRect(camera));
    this.camera = camera;
  }

  /** With a pen that is aimed at the layout. */
  show(pen: CanvasRenderingContext2D): void {
    if (!this.camera) return;
    const [left, top, right, bottom] = visibleRect(this.camera);
    pen.drawImage(this.canvas, left, top, right - left, bottom - top);
  }
}

export class CachedLayer {
  private readonly sharp = new Picture();
  /** The whole book, coarsely, for what a move brings into sight. */
  private readonly thumbnail = new Picture();

  forget(): void {
    this.sharp.camera = this.thumbnail.camera = undefined;
  }

  /** While moving, a crowded map is only shifted and stretched, so paint it again at rest. */
  paint(
    pen: CanvasRenderingContext2D,
    scene: Scene,
    palette: Palette,
    camera: Camera,
    isMoving: boolean,
  ): void {
    const { sharp, thumbnail } = this;
    const isCurrent = JSON.stringify(sharp.camera) === JSON.stringify(camera);
    if (!isCurrent && isMoving && sharp.camera && sharp.itemCount > CHEAP) {
      const isWhole = holds(visibleRect(sharp.camera), scene.bounds);
      if (!isWhole && !thumbnail.camera) thumbnail.take(scene, palette, wholeOf(scene));
      applyCamera(pen, camera);
      if (!isWhole) thumbnail.show(pen);
      sharp.show(pen);
      return;
    }
    if (!isCurrent) sharp.take(scene, palette, camera);
    pen.resetTransform();
    pen.drawImage(sharp.canvas, 0, 0);
  }
}

function holds(outer: Rect, inner: Rect): boolean {
  return (
    outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]
  );
}

function wholeOf({ bounds: [, , width, height] }: Scene): Camera {
  const scale = Math.min(
    1,
    Math.sqrt(THUMBNAIL_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const view = zoomIdentity.scale(scale);
  return { view, width: width * scale, height: height * scale, density: 1 };
}
