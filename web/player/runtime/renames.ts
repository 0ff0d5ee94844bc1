// What the names and keys in a save have become in the present edition of the book.

import type { Fields, Paragraph, ParagraphMarks, Save, Value } from "./format";
import { digest } from "./places";
import type { Story } from "./state";
import { has, type OpWith, opsWith } from "./traits";
import { field, isRecord, NAME, PARAGRAPH, tagged } from "./values";

export const KEYED = opsWith("keyed");
const MARKS = ["words", "boxes"] as const;

export function keysOf({ code }: Paragraph, op: OpWith<"keyed">): string[] {
  return code.flatMap((each) => (has(each, "keyed") && each.op === op ? [each.key] : []));
}

/** A key stands for itself. Reworded ones are paired in order, if as many came as went. */
export function paired(old: string[], now: string[]): Map<string, string> {
  const pairs = new Map(old.filter((key) => now.includes(key)).map((key) => [key, key]));
  // Those with the same words are numbered, so rewording one of them moves the others' keys.
  const hasMoved = (key: string) => namesakes(key, old) !== namesakes(key, now);
  const [gone, fresh] = [old.filter(hasMoved), now.filter(hasMoved)];
  if (gone.length === fresh.length) {
    for (const [index, key] of gone.entries()) pairs.set(key, fresh[index] ?? key);
  }
  return pairs;
}

function namesakes(key: string, keys: string[]): number {
  const [words] = key.split(" #");
  return keys.filter((each) => each === words || each.startsWith(`${words} #`)).length;
}

export function within<T>(some: readonly T[], all: readonly T[]): boolean {
  return some.every((each) => all.includes(each));
}

/** Whether what the reader has used up might now be had again under another key. */
export function inDoubt(used: string[], old: string[], now: string[]): boolean {
  if (within(now, old) || within(old, now)) return false;
  const pairs = paired(old, now);
  const found = used.map((key) => pairs.get(key));
  if (old.length !== now.length) return found.includes(undefined);
  // Two edits can leave one of them with the key that the other had.
  const inOrder = old.flatMap((key, index) => (used.includes(key) ? [now[index]] : []));
  return !(within(found, inOrder) && within(inOrder, found));
}

/** The ids of the names, or of the paragraphs, within a value. */
export function mentioned(value: Value, tag: string, found = new Set<string>()): Set<string> {
  const id = tagged(value, tag);
  if (id !== undefined) found.add(id);
  else if (typeof value === "object" && value !== null) {
    for (const part of Object.values(value)) mentioned(part, tag, found);
  }
  return found;
}

/** Its prose and choices, less the printed numbers and the names that they lead to. */
function words(paragraph: Paragraph): string[] {
  const prose = paragraph.code
    .flatMap((each) => (each.op === "text" && (each.style ?? "prose") === "prose" ? each.text : []))
    .filter((run) => typeof run === "string");
  return [...prose, ...keysOf(paragraph, "choice").filter((key) => key.startsWith("* "))];
}

/** What tells each paragraph from all the others, whatever it is called. */
export class Marks {
  readonly of = new Map<string, ParagraphMarks>();
  /** Null where several paragraphs have that mark. */
  private readonly bearers = {
    words: new Map<number | undefined, string | null>(),
    boxes: new Map<number | undefined, string | null>(),
  };

  constructor(story: Story) {
    for (const mark of MARKS) {
      const bearers = this.bearers[mark];
      for (const [id, paragraph] of story.paragraphs) {
        const lines = mark === "words" ? words(paragraph) : (paragraph.boxes ?? []);
        const value = digest(lines);
        if (lines.length) bearers.set(value, bearers.has(value) ? null : id);
      }
      for (const [value, id] of bearers) {
        if (id !== null) this.of.set(id, { ...this.of.get(id), [mark]: value });
      }
    }
  }

  bearer(mark: keyof ParagraphMarks, value: number | undefined): string | undefined {
    return this.bearers[mark].get(value) ?? undefined;
  }
}

/** Each method gives undefined for what the book no longer has. */
export class Renames {
  private readonly paragraphs: Map<string, ParagraphMarks>;
  private readonly variables = new Map<string, string>();

  constructor(
    private readonly story: Story,
    private readonly marks: Marks,
    save: Save,
  ) {
    this.paragraphs = new Map(Object.entries(save.paragraphs ?? {}));
    const gone = Object.entries(save.labels ?? {}).filter(([id]) => !story.variables.has(id));
    const fresh = story.stored.filter(({ id }) => field(save.values, id) === undefined);
    for (const [id, label] of gone) {
      const [heir, rival] = fresh.filter((each) => each.label === label);
      const isAlone = gone.filter(([, other]) => other === label).length === 1;
      if (heir && !rival && isAlone) this.variables.set(id, heir.id);
    }
  }

  variable(id: string): string | undefined {
    return this.story.variables.has(id) ? id : this.variables.get(id);
  }

  paragraph(id: string): string | undefined {
    const saved = this.paragraphs.get(id);
    const [byWords, byBoxes] = MARKS.map((mark) => this.marks.bearer(mark, saved?.[mark]));
    if (!this.story.paragraphs.has(id)) return byWords ?? byBoxes;
    // The old name may have passed to another paragraph.
    return byBoxes === id ? id : (byWords ?? id);
  }

  /** With the new ids of the names and paragraphs within it. */
  value(value: Value): Value {
    if (Array.isArray(value)) return value.map((part) => this.value(part));
    if (!isRecord(value)) return value;
    const [name, paragraph] = [tagged(value, NAME), tagged(value, PARAGRAPH)];
    if (name !== undefined) return { ...value, [NAME]: this.variable(name) ?? name };
    if (paragraph === undefined) return Object.fromEntries(this.table(value));
    return { ...value, [PARAGRAPH]: this.paragraph(paragraph) ?? paragraph };
  }

  table(values: Fields): Map<string, Value> {
    return new Map(Object.entries(values).map(([key, value]) => [key, this.value(value)]));
  }
}
