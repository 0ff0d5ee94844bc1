// Places in code, described so that they can be found again after the book is edited.

import { present } from "./errors";
import type { Operation, Place, Routine } from "./format";
import { has, type OperationWith } from "./traits";

export type Code = readonly Operation[];

const NAMING = ["routine", "variable", "local", "into", "ending"];

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** CRC-32. The browser's own digests cannot be had without waiting. */
export function digest(lines: readonly string[]): number {
  let crc = -1;
  for (const byte of new TextEncoder().encode(lines.join("\n"))) {
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ byte) & 255] ?? 0);
  }
  return ~crc >>> 0;
}

function fieldsOf(part: object, names: string[]): unknown[] {
  return names.flatMap((name) => (name in part ? [(part as Record<string, unknown>)[name]] : []));
}

/** What an operation does, without its words and numbers. */
function step(operation: Operation): string {
  const readOn = "readOn" in operation ? ["on"] : [];
  return [operation.op, ...fieldsOf(operation, NAMING), ...readOn].join(" ");
}

/** While this stays the same, so does the meaning of the routine's positions and locals. */
export function shape({ parameters, code }: Routine): number {
  return digest([...parameters, ...code.map(step)]);
}

/** For each operation, the key of the innermost choice whose block holds it. */
export function blocks(code: Code): (string | null)[] {
  const keys = code.map((): string | null => null);
  for (const [position, operation] of code.entries()) {
    if (operation.op === "choice") keys.fill(operation.key, position + 1, operation.next);
  }
  return keys;
}

function alike(code: Code, place: Pick<Place, "block" | "step">): number[] {
  const keys = blocks(code);
  return code.flatMap((each, at) =>
    keys[at] === place.block && step(each) === place.step ? [at] : [],
  );
}

export function describe(code: Code, position: number): Place {
  const place = { block: blocks(code)[position] ?? null, step: step(present(code[position])) };
  const found = alike(code, place);
  return { ...place, index: found.indexOf(position), of: found.length };
}

export function find(code: Code, place: Place): number | undefined {
  const found = alike(code, place);
  return found.length === place.of ? found[place.index] : undefined;
}

export function targets(operation: Operation): number[] {
  return has(operation, "jumps") ? jumps(operation) : [];
}

function jumps(operation: OperationWith<"jumps">): number[] {
  switch (operation.op) {
    case "choice":
    case "skip":
      return [operation.next];
    case "if":
      return [operation.else];
    case "roll":
      return [operation.else, ...operation.outcomes.map(({ next }) => next)];
  }
}

/** The operations that every way from the top to that position has done. */
export function passed(code: Code, position: number): number[] {
  const done = [];
  let reach = 0;
  for (const [at, operation] of code.slice(0, position).entries()) {
    if (at >= reach) done.push(at);
    for (const target of targets(operation)) {
      if (target <= position) reach = Math.max(reach, target);
    }
  }
  return done;
}

/** The choices and secrets that are sure to be waiting at that position, unless spent. */
export function collected(code: Code, position: number): number[] {
  const keys = blocks(code);
  const ops = code.slice(0, position).map(({ op }) => op);
  const offer = ops.lastIndexOf("offer");
  return passed(code, position).filter(
    (at) => has(code[at], "option") && keys[at] === keys[position] && at > offer,
  );
}
