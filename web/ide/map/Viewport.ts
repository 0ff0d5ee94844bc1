// The canvas, and what part of the map it shows.

import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { applyCamera, CachedLayer, type Camera, resize, visibleRect } from "./CachedLayer";
import { type Marks, paintMarks } from "./layers";
import { readPalette } from "./palette";
import { centreOf, grown, overlap, type Rect, type Scene, type Shape } from "./scene";
import { LABELS_FROM, NAMES_FROM } from "./shapes";

const CLOSEST = 2.5;
const CLOSEST_FIT = 1.15;
const REST_MS = 120;
/** In pixels: how far a click may miss, and how far a pressed mouse may slip and still click. */
const SLACK = 5;

export class Viewport {
  private scene?: Scene;
  private marks: Marks = { played: [], found: [] };
  private palette = readPalette();
  private view = zoomIdentity;
  private width = 0;
  private height = 0;
  /** Until the author moves it, the view keeps the whole map in sight. */
  private isFitted = true;
  /** Where the whole book was left for a neighbourhood. */
  private left?: { view: ZoomTransform; isFitted: boolean };
  private isMoving = false;
  private frame = 0;
  private rest = 0;
  private readonly bookLayer = new CachedLayer();
  private readonly observer = new ResizeObserver(() => this.measure());
  private readonly zoomer = zoom<HTMLCanvasElement, unknown>().clickDistance(SLACK);

  constructor(
    readonly canvas: HTMLCanvasElement,
    onMove: () => void,
  ) {
    this.zoomer
      .extent(() => [
        [0, 0],
        [this.width, this.height],
      ])
      .constrain((view) => this.constrained(view))
      .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        if (String(transform) === String(this.view)) return;
        this.view = transform;
        if (sourceEvent) this.onUserMove();
        onMove();
        this.redraw();
      });
    select(canvas).call(this.zoomer).on("dblclick.zoom", null);
    this.observer.observe(canvas);
  }

  close(): void {
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
  }

  show(scene: Scene | undefined): void {
    const before = this.scene;
    this.scene = scene;
    if (!scene || !before || scene.looks !== before.looks) this.bookLayer.forget();
    this.redraw();
    if (!scene) return;
    this.limitZoom();
    const isSameScope = before && JSON.stringify(before.scope) === JSON.stringify(scene.scope);
    if (before && !before.scope && scene.scope) {
      this.left = { view: this.view, isFitted: this.isFitted };
    }
    if (before?.scope && !scene.scope && this.left && !this.left.isFitted) {
      this.isFitted = false;
      this.moveTo(this.left.view);
      this.bringIntoSight(this.marks.current);
    } else if (this.isFitted || !isSameScope) {
      this.fit();
      // A neighbourhood is for reading, even if not all of it is then in sight.
      const centre = scene.shape(scene.scope?.centre);
      if (centre && this.view.k < NAMES_FROM) this.moveNear(centre, LABELS_FROM);
    } else {
      this.keepAnchor(before, scene);
    }
  }

  mark(marks: Marks): void {
    this.marks = marks;
    this.redraw();
  }

  recolour(): void {
    this.palette = readPalette();
    this.bookLayer.forget();
    this.redraw();
  }

  fit(): void {
    this.isFitted = true;
    if (this.scene) this.centreOn(this.scene.bounds, this.fittingScale());
  }

  zoomBy(factor: number): void {
    this.onUserMove();
    const shape = this.scene?.shape(this.marks.current);
    const isSeen = shape && overlap(shape.box, visibleRect(this.camera));
    const about = isSeen ? this.view.apply(centreOf(shape.box)) : undefined;
    this.zoomer.scaleBy(select(this.canvas), factor, about);
  }

  panBy(right: number, down: number): void {
    this.onUserMove();
    this.zoomer.translateBy(select(this.canvas), -right / this.view.k, -down / this.view.k);
  }

  /** Moves only if it has to. With `legibly`, it also comes close enough to read the name. */
  bringIntoSight(key: string | undefined, legibly = false): void {
    const shape = this.scene?.shape(key);
    if (!shape || !this.width) return;
    const isTooSmall = legibly && this.view.k < LABELS_FROM;
    const [left, top, right, bottom] = grown(this.onScreen(shape), this.isFitted ? 0 : 16);
    if (isTooSmall || left < 0 || top < 0 || right > this.width || bottom > this.height) {
      this.moveNear(shape, isTooSmall ? 1 : this.view.k);
    }
  }

  /** From the canvas's corner, in pixels. */
  shapeAt(x: number, y: number): Shape | undefined {
    return this.scene?.nearest(...this.view.invert([x, y]), SLACK / this.view.k);
  }

  onScreen({ box }: Shape): Rect {
    return [...this.view.apply([box[0], box[1]]), ...this.view.apply([box[2], box[3]])];
  }

  private get camera(): Camera {
    return { view: this.view, width: this.width, height: this.height, density: devicePixelRatio };
  }

  private onUserMove(): void {
    this.isFitted = false;
    this.isMoving = true;
    clearTimeout(this.rest);
    this.rest = window.setTimeout(() => {
      this.isMoving = false;
      this.redraw();
    }, REST_MS);
  }

  /** The paragraph being written, or else the one nearest the middle, stays where it was. */
  private keepAnchor(before: Scene, after: Scene): void {
    const sight = visibleRect(this.camera);
    const lasting = before.shapes.filter((each) => after.shape(each.node.key));
    const anchor =
      lasting.find((each) => each.node.key === this.marks.current && overlap(each.box, sight)) ??
      before.nearest(...centreOf(sight), Infinity, lasting);
    const moved = after.shape(anchor?.node.key);
    if (anchor && moved) {
      this.moveTo(this.view.translate(anchor.box[0] - moved.box[0], anchor.box[1] - moved.box[1]));
    } else {
      this.fit();
    }
  }

  /** Some of the map always stays in sight. */
  private constrained(view: ZoomTransform): ZoomTransform {
    const [, , width, height] = this.scene?.bounds ?? [0, 0, 0, 0];
    const held = (offset: number, size: number, room: number) => {
      const kept = Math.min(80, size * view.k, room / 2);
      return Math.min(room - kept, Math.max(kept - size * view.k, offset));
    };
    return zoomIdentity
      .translate(held(view.x, width, this.width), held(view.y, height, this.height))
      .scale(view.k);
  }

  private fittingScale(): number {
    const [, , width, height] = this.scene?.bounds ?? [0, 0, 1, 1];
    const scale = Math.min((this.width - 12) / width, (this.height - 12) / height);
    return Math.max(0.001, Math.min(CLOSEST_FIT, scale));
  }

  private limitZoom(): void {
    this.zoomer.scaleExtent([Math.min(0.5, this.fittingScale() * 0.8), CLOSEST]);
  }

  /** As near the middle as it can be without much blank space coming into sight. */
  private moveNear(shape: Shape, scale: number): void {
    const [, , width, height] = this.scene?.bounds ?? shape.box;
    const held = (at: number, size: number, room: number) => {
      const half = Math.min(size, (room - 40) / scale) / 2;
      return Math.max(half, Math.min(size - half, at));
    };
    const [across, down] = centreOf(shape.box);
    const [x, y] = [held(across, width, this.width), held(down, height, this.height)];
    this.isFitted = false;
    this.centreOn([x, y, x, y], scale);
  }

  private centreOn(box: Rect, scale: number): void {
    const [x, y] = centreOf(box);
    const middle = zoomIdentity.translate(this.width / 2, this.height / 2);
    this.moveTo(middle.scale(scale).translate(-x, -y));
  }

  private moveTo(view: ZoomTransform): void {
    this.zoomer.transform(select(this.canvas), view);
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    const sight = visibleRect(this.camera);
    Object.assign(this, { width, height });
    this.limitZoom();
    if (this.isFitted) this.fit();
    else this.centreOn(sight, this.view.k);
    this.redraw();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.width) this.paint();
    });
  }

  private paint(): void {
    const { camera, scene, palette } = this;
    const pen = resize(this.canvas, camera);
    pen.resetTransform();
    pen.fillStyle = palette.paper;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (!scene) return;
    this.bookLayer.paint(pen, scene, palette, camera, this.isMoving);
    applyCamera(pen, camera);
    paintMarks({ pen, palette, scale: camera.view.k }, scene, visibleRect(camera), this.marks);
  }
}
