// What rules compute with: integers, texts, lists, records and none. None of them ever changes.
//
// A declared name or a paragraph is a record with the one key `@name` or `@paragraph`.

import { Fault } from "./errors";
import type { Fields, Value } from "./format";
import { DEEPEST_CALL, LONGEST_VALUE } from "./limits";

export const NAME = "@name";
export const PARAGRAPH = "@paragraph";

export function isRecord(value: Value): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key may be "constructor" or "__proto__", so what an object inherits must not count. */
export function field(record: Fields, key: string): Value | undefined {
  return Object.getOwnPropertyDescriptor(record, key)?.value;
}

/** The id that the value stands for, if it is a name or a paragraph as `tag` asks. */
export function tagged(value: Value, tag: string): string | undefined {
  const found = isRecord(value) ? field(value, tag) : undefined;
  return typeof found === "string" ? found : undefined;
}

export function isTrue(value: Value): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

export function asList(value: Value): Value[] {
  if (!Array.isArray(value)) throw new Fault("not-a-list");
  return value;
}

export function checkedLength(length: number): number {
  if (length > LONGEST_VALUE) throw new Fault("value-too-long");
  return Math.max(length, 0);
}

/** Lists can share their parts, so a few steps can make one too vast to compare or to save. */
export function bounded(value: Value): Value {
  if (typeof value === "object" && value !== null) measure(value, DEEPEST_CALL);
  return value;
}

/** Values never change, so a grid with one new row costs only that row to measure. */
const sizes = new WeakMap<object, { parts: number; levels: number }>();

/** `room` is how many levels it may have. */
function measure(whole: Value[] | Fields, room: number): { parts: number; levels: number } {
  let size = sizes.get(whole);
  if (!size && room > 0) {
    const parts = Object.values(whole);
    size = { parts: parts.length, levels: 1 };
    for (const part of parts) {
      if (typeof part !== "object" || part === null || size.parts > LONGEST_VALUE) continue;
      const inner = measure(part, room - 1);
      size.parts += inner.parts;
      size.levels = Math.max(size.levels, inner.levels + 1);
    }
    sizes.set(whole, size);
  }
  if (!size || size.parts > LONGEST_VALUE || size.levels > room) throw new Fault("value-too-large");
  return size;
}

/** One of the two must be `bounded`. */
export function same(left: Value, right: Value | undefined): boolean {
  if (left === right || right === undefined) return left === right;
  if (Array.isArray(left)) {
    const alike = Array.isArray(right) && left.length === right.length;
    return alike && left.every((each, index) => same(each, right[index]));
  }
  if (!isRecord(left) || !isRecord(right)) return false;
  const entries = Object.entries(left);
  const alike = entries.length === Object.keys(right).length;
  return alike && entries.every(([key, each]) => same(each, field(right, key)));
}

export function listIndex(items: Value[], position: number): number {
  if (position < 1 || position > items.length) throw new Fault("no-such-position");
  return position - 1;
}

export function recordKey(key: Value): string {
  const found = typeof key === "string" ? key : tagged(key, NAME);
  if (found === undefined) throw new Fault("not-a-key");
  return found;
}
