// Drawing in SVG. As in dom.ts, strings only ever become text nodes.

import type { Cell } from "../../runtime/format";
import { type Child, fill } from "../dom";
import { SIDE } from "./geometry";

type Attributes = Record<string, string | number>;

/** As `make`. An attribute that is empty is left out. */
export function shape(selector: string, attributes: Attributes = {}, ...children: Child[]) {
  const [tag = "g", ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ ...attributes, class: classes.join(" ") })) {
    if (value !== "") element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

export function group(selector: string, children: Child[]): SVGElement {
  return fill(shape(selector), children);
}

export function placed({ x, y }: Cell): string {
  return `translate(${(x - 1) * SIDE} ${(y - 1) * SIDE})`;
}

export function square(selector: string, { x, y }: Cell, inset = 0, size = 1): SVGElement {
  const side = size * SIDE - 2 * inset;
  const corner = { x: (x - 1) * SIDE + inset, y: (y - 1) * SIDE + inset };
  return shape(selector, { ...corner, width: side, height: side, rx: inset && 4 });
}

/** Centred on the point, and made smaller if it has several characters. */
export function glyph(selector: string, text: string, x: number, y: number, size: number) {
  const length = [...text.replace(/[\p{M}\u200d]/gu, "")].length;
  const fitted = length > 1 ? (size * 1.5) / length : size;
  return shape(selector, { x, y, "font-size": fitted }, text);
}

/** The class of the ink that can be read on this colour. */
export function inkOn(colour: string): string {
  if (!colour) return "on-paper";
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  const channel = (at: number) => Number.parseInt(digits.slice(at, at + 2), 16);
  return 0.3 * channel(1) + 0.59 * channel(3) + 0.11 * channel(5) > 145 ? "on-light" : "on-dark";
}
