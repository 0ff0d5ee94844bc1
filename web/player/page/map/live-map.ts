// The board's map, with its cursor. It takes the reader's picks by mouse, finger or key.

import type { Cell } from "../../runtime/format";
import { fill, make, part, set } from "../dom";
import { keyOf } from "../keyboard";
import type { Wording } from "../wording";
import type { Point } from "./camera";
import { CellMenu } from "./cell-menu";
import { cellInWords, cellLines, mapInWords } from "./describe";
import { FINGER } from "./framing";
import { clamp, isOn, type MapEvent, sameCell, wholeOf } from "./geometry";
import { watchGestures } from "./gestures";
import { placeBy } from "./popup";
import { group, shape, square } from "./svg";
import type { Targets } from "./targets";
import { drawTerrain, legendItems } from "./terrain";
import { drawTokens } from "./tokens";
import { traces } from "./traces";
import { Viewport } from "./viewport";

const ARROWS = new Map([
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
]);
const STRIDE = 5;

export interface Scene {
  map: MapEvent;
  targets: Targets;
}

export class LiveMap {
  private readonly element = part("map");
  private readonly viewport = new Viewport();
  private readonly menu: CellMenu;
  private readonly pointer = shape("g");
  private scene: Scene | null = null;
  private cursor: Cell = { x: 1, y: 1 };
  /** The cell that the tooltip describes: the mouse's, a tap's or the cursor's. */
  private described: Cell | null = null;
  private mouse: Point | null = null;
  private serial = 0;

  constructor(
    private readonly wording: Wording,
    private readonly choose: (number: number) => void,
  ) {
    this.menu = new CellMenu(choose);
    watchGestures(this.element, {
      hover: (point) => this.hover(point),
      hold: (point) => this.describe(this.cellAt(point)),
      tap: (point, byFinger) => this.tap(point, byFinger),
      pan: (by) => {
        this.clear();
        this.viewport.pan(by);
      },
      zoom: (factor, about) => {
        this.clear();
        this.viewport.zoom(factor, about);
      },
    });
    this.element.addEventListener("keydown", (event) => {
      if (this.handle(event)) event.preventDefault();
    });
    this.element.addEventListener("focus", () => {
      if (!this.byKeyboard) return;
      this.describe(this.cursor);
      this.hideTooltip();
    });
    this.element.addEventListener("blur", () => this.hideTooltip());
    part("map-tools").addEventListener("click", () => this.clear());
  }

  /** `goesOn` is false if the map that was on show belongs to another game. */
  show(scene: Scene | null, goesOn: boolean): void {
    const before = goesOn ? this.scene?.map : undefined;
    this.scene = scene;
    this.menu.close();
    if (!scene) return;
    const { map, targets } = scene;
    const tokens = drawTokens(map);
    const left = before ? traces(before, map, tokens) : { under: [], over: [] };
    const offered = targets.draw();
    const layers = [left.under, offered.under, [...tokens.values()], offered.over, left.over];
    const drawn = layers.map((layer) => group("g", layer));
    fill(this.viewport.world, [drawTerrain(map), ...drawn, this.pointer]);
    fill(part("legend"), legendItems(map));
    const { right, bottom } = wholeOf(map);
    const counts = { "aria-colcount": String(right), "aria-rowcount": String(bottom) };
    set(this.element, { ...counts, "aria-label": mapInWords(map, this.wording) });
    this.viewport.show(map, targets.lit, !before);
    this.placeCursor(this.defaultCursor(scene, before));
    if (this.byKeyboard) this.moveCursor(this.cursor);
    else this.hover(this.mouse);
    // It would cover what the move has done.
    this.hideTooltip();
  }

  /** After the page's layout has changed. */
  refit(): void {
    this.clear();
    this.viewport.refit();
  }

  private get byKeyboard(): boolean {
    return this.element.matches(":focus-visible") && !this.mouse;
  }

  /** With the chosen piece, or else wherever Enter will do something. */
  private defaultCursor({ map, targets }: Scene, before?: MapEvent): Cell {
    const chosen = map.pieces.find((piece) => piece.chosen && isOn(map, piece));
    const offered = [this.cursor, ...targets.jumpStops, ...targets.all];
    const kept = before && isOn(map, this.cursor) ? this.cursor : targets.jumpStops[0];
    return chosen ?? offered.find((cell) => targets.at(cell).length) ?? kept ?? { x: 1, y: 1 };
  }

  /** A screen reader is given the cursor's cell alone, as a new one each time so that it speaks. */
  private placeCursor({ x, y }: Cell): void {
    if (!this.scene) return;
    this.cursor = { x, y };
    const { map, targets } = this.scene;
    const id = `cell-${++this.serial}`;
    const words = cellInWords(map, this.cursor, targets.at(this.cursor), this.wording);
    const cell = set(make("div", words), { id, role: "gridcell", "aria-colindex": String(x) });
    set(fill(part("map-row"), [cell]), { "aria-rowindex": String(y) });
    set(this.element, { "aria-activedescendant": id });
  }

  private moveCursor(cell: Cell): void {
    this.mouse = null;
    this.placeCursor(cell);
    this.viewport.reveal(cell);
    this.describe(this.cursor);
  }

  private describe(cell: Cell | null): void {
    if (!this.scene) return;
    const { map, targets } = this.scene;
    const options = cell ? targets.at(cell) : [];
    this.described = cell;
    this.element.classList.toggle("can-pick", options.length > 0);
    this.viewport.point(cell);
    fill(this.pointer, cell ? [square("rect.cursor.halo", cell), square("rect.cursor", cell)] : []);
    const tooltip = fill(part("map-tooltip"), cell ? cellLines(map, cell, options) : []);
    tooltip.hidden = !cell;
    if (!cell) return;
    // It keeps clear of the cell's neighbours and of the chosen piece, which may be wanted next.
    const { camera } = this.viewport;
    const chosen = map.pieces.find((piece) => piece.chosen);
    const above = cell.y < (chosen?.y ?? (camera.seen.top + camera.seen.bottom) / 2 + 1);
    placeBy(tooltip, camera.toPixels(cell.x - 0.5, cell.y - 0.5), camera.scale * 1.5 + 2, above);
  }

  private hideTooltip(): void {
    part("map-tooltip").hidden = true;
  }

  /** What stands by a cell goes when the map moves under it. */
  private clear(): void {
    this.menu.close();
    this.hideTooltip();
  }

  private cellAt(point: Point | null): Cell | null {
    const cell = point && this.viewport.camera.cellAt(point);
    return cell && this.scene && isOn(this.scene.map, cell) ? cell : null;
  }

  private hover(point: Point | null): void {
    this.mouse = point;
    if (part("cell-menu").hidden) this.describe(this.cellAt(point));
  }

  private tap(point: Point, byFinger: boolean): void {
    const cell = this.cellAt(point);
    const dismissed = this.menu.close();
    this.describe(cell);
    if (!cell || dismissed) return;
    this.placeCursor(cell);
    // A finger hides a small cell, so the menu shows what it has hit before anything is done.
    // So it does where nothing is highlighted, since the tap may have been only to look.
    const isDoubtful = this.viewport.camera.scale < FINGER || this.scene?.targets.isFaint(cell);
    this.pick(byFinger && isDoubtful);
  }

  private pick(confirms = false): void {
    const { x, y } = this.cursor;
    const options = this.scene?.targets.at(this.cursor) ?? [];
    const [first] = options;
    if (!first) return;
    if (options.length === 1 && !confirms) {
      this.choose(first.number);
      return;
    }
    const { camera } = this.viewport;
    const label = this.wording.say("map-cell", { x, y });
    this.hideTooltip();
    this.menu.open(options, label, camera.toPixels(x - 0.5, y - 0.5), camera.scale);
  }

  private jump({ targets }: Scene, back: boolean): void {
    const stops = back ? targets.jumpStops.reverse() : targets.jumpStops;
    const next = stops[(stops.findIndex((cell) => sameCell(cell, this.cursor)) + 1) % stops.length];
    if (next) this.moveCursor(next);
  }

  private handle(event: KeyboardEvent): boolean {
    const { scene, cursor } = this;
    if (!scene || event.altKey || event.ctrlKey || event.metaKey) return false;
    const key = keyOf(event);
    const arrow = ARROWS.get(key);
    if (arrow) {
      const { right, bottom } = wholeOf(scene.map);
      const far = event.shiftKey ? STRIDE : 1;
      const [x, y] = [cursor.x + arrow.x * far, cursor.y + arrow.y * far];
      this.moveCursor({ x: clamp(x, 1, right), y: clamp(y, 1, bottom) });
    } else if (key === "Escape") {
      this.hideTooltip();
    } else if (key === "j") {
      this.jump(scene, event.shiftKey);
    } else if (key === "Enter" || key === " ") {
      // A cursor that the mouse has hidden is shown before it is used.
      const isSeen = !this.mouse || (this.described && sameCell(this.described, cursor));
      this.moveCursor(cursor);
      if (isSeen && !event.repeat) this.pick();
    } else {
      return false;
    }
    return true;
  }
}
