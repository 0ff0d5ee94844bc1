// The rows of the table, and how they are chosen and ordered.

import type { Place } from "../core/book";
import { foldLoosely } from "../core/case-fold";
import { language, say } from "../core/wording";

export type Use = "defined" | "gained" | "lost" | "set" | "tested" | "named";
export type Column = "name" | "kind" | Use;

export const COUNTED: Use[] = ["gained", "lost", "set", "tested", "named"];
export const USES: Use[] = ["defined", ...COUNTED];
const KINDS = [null, "codeword", "item", "flag", "counter", "stat", "group"];

export interface Line {
  use: Use;
  place: Place;
  text: string;
  paragraph: string | null;
}

export interface Entry {
  key: string;
  name: string;
  /** None if it is not declared. */
  kind: "codeword" | "flag" | "item" | "counter" | "stat" | "group" | null;
  /** The rules' own kind that it is of. */
  ownKind: string | null;
  label: string | null;
  /** The built-in rules that declare it. */
  builtIn: string | null;
  doubt: "undeclared" | "unused" | "never-gained" | "never-tested" | null;
  lines: Line[];
}

export interface Order {
  column: Column;
  isDescending: boolean;
}

/** What the list of kinds chooses by. It is the same in every language of the window. */
export function groupOf({ kind, ownKind }: Entry): string {
  return ownKind ? `own ${ownKind}` : (kind ?? "undeclared");
}

export function kindOf({ kind, ownKind }: Entry): string {
  return ownKind ?? (kind ? say(`names.kind-${kind}`) : "");
}

export function linesOf(entry: Entry, use: Use): Line[] {
  return entry.lines.filter((line) => line.use === use);
}

export function isIn(entry: Entry, group: string): boolean {
  return group === "all" || (group === "doubtful" ? !!entry.doubt : groupOf(entry) === group);
}

export function chosen(entries: Entry[], group: string, text: string, order: Order): Entry[] {
  const wanted = foldLoosely(text.trim());
  const { compare } = new Intl.Collator(language.value, { numeric: true });
  const { column, isDescending } = order;
  const rank = (a: Entry, b: Entry) => {
    if (column === "name") return compare(a.name, b.name);
    if (column === "kind") {
      return (
        compare(a.ownKind ?? "", b.ownKind ?? "") || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)
      );
    }
    return linesOf(a, column).length - linesOf(b, column).length;
  };
  return entries
    .filter(
      (each) =>
        isIn(each, group) && foldLoosely(`${each.name} ${each.label ?? ""}`).includes(wanted),
    )
    .sort((a, b) => (isDescending ? -1 : 1) * rank(a, b) || compare(a.name, b.name));
}
