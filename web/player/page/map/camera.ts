// Which part of the map is in view, and how large. Points are in pixels from the view's corner.

import type { Cell } from "../../runtime/format";
import { type Box, clamp } from "./geometry";

export interface Point {
  x: number;
  y: number;
}

const LARGEST_CELL = 96;

/** Where a span of `length` begins if it is to stay within `whole`, or be centred on it. */
function kept(start: number, length: number, whole: number): number {
  return length >= whole ? (whole - length) / 2 : clamp(start, 0, whole - length);
}

export class Camera {
  /** A cell's side in pixels. */
  scale = 1;
  private left = 0;
  private top = 0;
  private width = 1;
  private height = 1;
  private whole: Box = { left: 0, top: 0, right: 1, bottom: 1 };

  /** `margin` is the room that the rulers take. */
  constructor(private readonly margin: number) {}

  get seen(): Box {
    const { left, top, scale } = this;
    return { left, top, right: left + this.width / scale, bottom: top + this.height / scale };
  }

  get showsAll(): boolean {
    return this.scale <= this.scaleFor(this.whole) * 1.001;
  }

  /** Whether anything is different. The middle of the view stays where it is. */
  resize(width: number, height: number, whole: Box): boolean {
    const sizes = () => [this.width, this.height, this.whole.right, this.whole.bottom].join();
    const [before, { seen }] = [sizes(), this];
    this.width = Math.max(width - this.margin, 1);
    this.height = Math.max(height - this.margin, 1);
    this.whole = whole;
    this.centre(seen, this.scale);
    return sizes() !== before;
  }

  /** The largest at which all of the box is in view. */
  scaleFor({ left, top, right, bottom }: Box): number {
    return Math.min(this.width / (right - left), this.height / (bottom - top), LARGEST_CELL);
  }

  centre({ left, top, right, bottom }: Box, scale: number): void {
    this.setScale(scale);
    const [across, down] = [this.width / this.scale, this.height / this.scale];
    this.moveTo((left + right - across) / 2, (top + bottom - down) / 2);
  }

  /** Moves as little as it can. */
  reveal(box: Box): void {
    const { left, top, right, bottom } = this.seen;
    const shift = (before: number, after: number) => Math.min(before, 0) + Math.max(after, 0);
    this.moveTo(
      left + shift(box.left - left, box.right - right),
      top + shift(box.top - top, box.bottom - bottom),
    );
  }

  pan(by: Point): void {
    this.moveTo(this.left - by.x / this.scale, this.top - by.y / this.scale);
  }

  /** What is under the point stays under it. */
  zoom(factor: number, about: Point): void {
    const before = this.toCells(about);
    this.setScale(this.scale * factor);
    const after = this.toCells(about);
    this.moveTo(this.left + before.x - after.x, this.top + before.y - after.y);
  }

  toPixels(x: number, y: number): Point {
    const { margin, scale } = this;
    return { x: margin + (x - this.left) * scale, y: margin + (y - this.top) * scale };
  }

  /** Null on the rulers. The cell may be off the map. */
  cellAt(point: Point): Cell | null {
    const { x, y } = this.toCells(point);
    const isInside = point.x >= this.margin && point.y >= this.margin;
    return isInside ? { x: Math.floor(x) + 1, y: Math.floor(y) + 1 } : null;
  }

  private toCells({ x, y }: Point): Point {
    const { margin, scale } = this;
    return { x: this.left + (x - margin) / scale, y: this.top + (y - margin) / scale };
  }

  private setScale(scale: number): void {
    this.scale = clamp(scale, this.scaleFor(this.whole), LARGEST_CELL);
  }

  private moveTo(left: number, top: number): void {
    this.left = kept(left, this.width / this.scale, this.whole.right);
    this.top = kept(top, this.height / this.scale, this.whole.bottom);
  }
}
