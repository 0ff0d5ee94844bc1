// Events that belong together: rows in a table, dice beside a log's line, changes by their cause.

import { type EventOf, type EventType, type GameEvent, plainText } from "../runtime/format";
import { make, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { line } from "./lines";

/** A longer log folds its earlier lines away, so that what follows it stays in sight. */
const LINES_SHOWN = 4;

/** A table of so many columns is set tighter. */
const WIDE_TABLE = 6;

const isLog = (event?: GameEvent) => event?.type === "text" && event.style === "log";

/** The first position, from this one on, whose event is of none of these types. */
function past(events: readonly GameEvent[], from: number, type: EventType): number {
  let at = from;
  while (events[at]?.type === type) at++;
  return at;
}

/** A header below ordinary rows begins another table. */
function pastTable(events: readonly GameEvent[], from: number): number {
  const isRow = (event: GameEvent | undefined, head: boolean) =>
    event?.type === "row" && event.head === head;
  let at = from;
  while (isRow(events[at], true)) at++;
  while (isRow(events[at], false)) at++;
  return at;
}

function table(rows: EventOf<"row">[]): HTMLElement {
  const hasWords = (column: number) =>
    rows.some(({ head, cells }) => !head && /^\s*\p{L}/u.test(plainText(cells[column] ?? [])));
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const kinds = Array.from({ length: width }, (_, at) => (at && !hasWords(at) ? ".figures" : ""));
  const lines = rows.map(({ head, cells }) =>
    make(
      "tr",
      ...kinds.map((kind, column) => {
        const text = cells[column] ?? [];
        const isHeader = head && plainText(text) !== "";
        if (!isHeader) return line(`td${kind}`, text);
        const header = set(line(`th${kind}`, text), { scope: "col" });
        // The sheet may cut it short.
        return width >= WIDE_TABLE ? set(header, { title: plainText(text) }) : header;
      }),
    ),
  );
  return make(
    width >= WIDE_TABLE ? "div.table.wide" : "div.table",
    make("table", make("tbody", ...lines)),
  );
}

function logLine(events: readonly GameEvent[], renderer: EventRenderer): HTMLElement {
  const blocks = (type: EventType) =>
    events.filter((event) => event.type === type).map((event) => renderer.render(event));
  const [rolls, changes] = [blocks("roll"), blocks("change")];
  return make(
    "div.entry",
    rolls.length > 0 && make("div.rolls", ...rolls),
    make("div.told", ...blocks("text"), changes.length > 0 && make("p.changes", ...changes)),
  );
}

function fold(log: Element, renderer: EventRenderer): void {
  const earlier = [...log.children].slice(0, -LINES_SHOWN);
  if (earlier.length < 2) return;
  const summary = make("summary", renderer.wording.say("log-earlier", { count: earlier.length }));
  const details = make("details", summary);
  for (const entry of earlier) details.append(entry);
  log.prepend(details);
}

/** Changes that come together share a line, beside their instruction if they follow one. */
function placeForChange(parent: HTMLElement): Element {
  const previous = parent.lastElementChild;
  const open = previous?.matches(".changes") ? previous : previous?.querySelector(".changes");
  if (open) return open;
  const changes = make("p.changes");
  parent.append(previous?.matches(".instruction") ? make("div.noted", previous, changes) : changes);
  return changes;
}

function placeForLog(parent: HTMLElement): Element {
  const previous = parent.lastElementChild;
  return previous?.matches("div.record") ? previous : parent.appendChild(make("div.record"));
}

export function layOut(
  parent: HTMLElement,
  events: readonly GameEvent[],
  renderer: EventRenderer,
): HTMLElement {
  let next = 0;
  for (const [at, event] of events.entries()) {
    if (at < next) continue;
    // Dice whose change comes before the next roll are not for the line after that.
    const told = event.type === "roll" ? past(events, past(events, at, "roll"), "change") : at;
    if (event.type === "row") {
      next = pastTable(events, at);
      parent.append(table(events.slice(at, next) as EventOf<"row">[]));
    } else if (isLog(events[told])) {
      next = past(events, told + 1, "change");
      placeForLog(parent).append(logLine(events.slice(at, next), renderer));
    } else {
      (event.type === "change" ? placeForChange(parent) : parent).append(renderer.render(event));
    }
  }
  // On a board a log tells of many things at once, and any line may be the news.
  if (renderer.story.bundle.board !== undefined) return parent;
  for (const log of parent.querySelectorAll(".record")) fold(log, renderer);
  return parent;
}
