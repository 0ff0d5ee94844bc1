// The words of each mechanic, marked as done or not, with its dice and changes beside them.

import type { EventOf, GameEvent } from "../runtime/format";
import { last } from "../runtime/state";
import { type Child, fill, make, screenReaderOnly, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { line } from "./lines";
import type { Mechanic } from "./mechanics";

type Progress = "done" | "ahead" | "skipped";

/** What the changes to each variable come to. */
function netChanges(events: readonly GameEvent[]): EventOf<"change">[] {
  const net = new Map<string, EventOf<"change">>();
  for (const event of events) {
    if (event.type !== "change") continue;
    const first = net.get(event.variable);
    // Between two purchases, something else may have changed it.
    const from = first ? event.from - (first.to - first.from) : event.from;
    net.set(event.variable, { ...event, from });
  }
  return [...net.values()].filter(({ from, to }) => from !== to);
}

export class MechanicNotes {
  /** The lines that the last `show` gave a result which is shown nowhere else. */
  changed: HTMLElement[] = [];
  /** What each line's notes were last made from, since dice tumble whenever they are set. */
  private readonly noted = new WeakMap<HTMLElement, Map<number, [Progress, GameEvent?]>>();

  constructor(private readonly renderer: EventRenderer) {}

  show(mechanics: Mechanic[], ahead: Map<string, number[]>): void {
    this.changed = [];
    // An earlier visit to the same paragraph has the same marks.
    const latest = new Map(mechanics.map((each) => [`${each.mark} ${each.paragraph}`, each]));
    for (const mechanic of mechanics) {
      const { paragraph, mark, hasRun } = mechanic;
      const isAhead =
        latest.get(`${mark} ${paragraph}`) === mechanic && ahead.get(paragraph)?.includes(mark);
      const block = this.renderer.lines.get(mechanic.line);
      if (block) this.note(block, mechanic, hasRun ? "done" : isAhead ? "ahead" : "skipped");
    }
  }

  private note(block: HTMLElement, { mark, results, atOnce }: Mechanic, progress: Progress): void {
    const noted = this.noted.get(block) ?? new Map<number, [Progress, GameEvent?]>();
    const [was, latest] = noted.get(mark) ?? [];
    if (was === progress && latest === last(results)) return;
    this.noted.set(block, noted.set(mark, [progress, last(results)]));
    if (atOnce && atOnce === results.length) this.changed.push(set(block, { tabindex: "-1" }));
    const skipped = progress === "skipped" && this.renderer.wording.say("not-applied");
    for (const part of block.querySelectorAll(`.mechanic[data-mark="${mark}"]`)) {
      set(part, { "data-progress": progress, title: skipped || "" });
    }
    const parts = [...results.map(this.told), ...this.changes(results)];
    const result = block.querySelector(`.result[data-mark="${mark}"]`);
    const spaced = parts.flatMap((part) => (part ? [" ", part] : []));
    if (result) fill(result, skipped ? [screenReaderOnly(` (${skipped})`)] : spaced);
  }

  private readonly told = (event: GameEvent): Child => {
    if (event.type === "text") return line("span.log", event.text);
    return event.type === "roll" && make("span.roll", ...this.renderer.render(event).childNodes);
  };

  private changes(results: GameEvent[]): HTMLElement[] {
    return netChanges(results).map((change) => this.renderer.render(change));
  }
}
