// The small menu of the options that share a cell.

import { ariaHidden, button, fill, make, part, set } from "../dom";
import type { Point } from "./camera";
import { placeBy } from "./popup";
import type { Option } from "./targets";

export class CellMenu {
  private readonly element = part("cell-menu");

  constructor(private readonly choose: (number: number) => void) {
    this.element.addEventListener("keydown", (event) => {
      if (!this.handle(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      // A press on the map is left to close it, so that the press picks nothing.
      const isOwn = relatedTarget instanceof Node && part("map-frame").contains(relatedTarget);
      if (relatedTarget && !isOwn) this.element.hidden = true;
    });
  }

  /** Below the cell whose middle is at `point`, or above it if there is no room. */
  open(options: Option[], label: string, point: Point, side: number): void {
    const items = options.map(({ number, text, mark }, index) => {
      const key = ariaHidden(make("span.key", String(index + 1)));
      const sign = mark && ariaHidden(make("span.its-mark", mark));
      const item = button("choice", () => this.pick(number), key, make("span.words", text), sign);
      return set(item, { role: "menuitem", tabindex: "-1" });
    });
    const menu = set(fill(this.element, items), { "aria-label": label });
    menu.hidden = false;
    placeBy(menu, point, side / 2 + 4);
    items[0]?.focus({ preventScroll: true });
  }

  /** Whether it was open. */
  close(): boolean {
    const { element } = this;
    if (element.hidden) return false;
    if (element.contains(document.activeElement)) part("map").focus({ preventScroll: true });
    element.hidden = true;
    return true;
  }

  private pick(number: number): void {
    this.close();
    this.choose(number);
  }

  private handle({ key, repeat }: KeyboardEvent): boolean {
    const items = [...this.element.querySelectorAll("button")];
    const at = items.indexOf(document.activeElement as HTMLButtonElement);
    if (key === "Escape") return this.close();
    if (key === "ArrowDown") items[(at + 1) % items.length]?.focus();
    else if (key === "ArrowUp") items[(at + items.length - 1) % items.length]?.focus();
    else if (/^\d$/.test(key)) items[Number(key) - 1]?.click();
    // The Enter that opened it may still be held.
    else return repeat;
    return true;
  }
}
