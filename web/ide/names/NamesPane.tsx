// The table of codewords, items and the other names, with their uses.

import "./names.css";
import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { overview } from "../core/book";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { edits } from "../documents/store";
import {
  COUNTED,
  type Column,
  chosen,
  type Entry,
  groupOf,
  isIn,
  kindOf,
  linesOf,
  type Order,
} from "./entries";
import { Row } from "./Row";

const WIDE_PIXELS = 760;
/** In a narrow pane, they stand for the headings. */
const SIGNS: Partial<Record<Column, string>> = {
  gained: "+",
  lost: "−",
  set: "=",
  tested: "?",
  named: "§",
};

export function NamesPane({ visible }: { visible: boolean }) {
  const { entries, failure } = useEntries(visible);
  const pane = useRef<HTMLDivElement>(null);
  const isWide = useIsWide(pane);
  const [text, setText] = useState("");
  const [wantedGroup, setGroup] = useState("all");
  const [order, setOrder] = useState<Order>({ column: "kind", isDescending: false });
  const groups = groupsOf(entries ?? []);
  const group = groups.has(wantedGroup) ? wantedGroup : "all";
  const rows = chosen(entries ?? [], group, text, order);
  const counted = COUNTED.filter((use) => entries?.some((each) => linesOf(each, use).length));
  const absence = entries && !rows.length && (entries.length ? "none-found" : "empty");
  return (
    <div class={isWide ? "names wide" : "names"} ref={pane}>
      <div class="toolbar">
        <input
          type="search"
          aria-label={say("names.filter")}
          placeholder={say("names.filter-hint")}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <select
          aria-label={say("names.kinds")}
          value={group}
          onChange={({ currentTarget }) => setGroup(currentTarget.value)}
        >
          {[...groups].map(([value, label]) => (
            <option key={value} value={value}>
              {label} ({entries?.filter((each) => isIn(each, value)).length ?? 0})
            </option>
          ))}
        </select>
      </div>
      <div class="names-scroll">
        {(failure || absence) && (
          <p class="empty" role="status">
            {failure || say(`names.${absence}`)}
          </p>
        )}
        {rows.length > 0 && (
          <table aria-label={say("names.table")}>
            <Head
              columns={["name", "kind", ...counted]}
              order={order}
              isWide={isWide}
              onOrder={setOrder}
            />
            {rows.map((entry) => (
              <Row key={entry.key} entry={entry} counted={counted} isWide={isWide} />
            ))}
          </table>
        )}
      </div>
      {!isWide && rows.length > 0 && (
        <p class="names-key quiet" aria-hidden="true">
          {counted.map((use) => (
            <span key={use}>
              <b>{SIGNS[use]}</b> {say(`names.${use}`)}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}

function groupsOf(entries: Entry[]): Map<string, string> {
  return new Map([
    ["all", say("names.all")],
    ["doubtful", say("names.doubtful")],
    ...entries.map((each) => [groupOf(each), kindOf(each) || say("names.undeclared")] as const),
  ]);
}

interface HeadProps {
  columns: Column[];
  order: Order;
  isWide: boolean;
  onOrder(order: Order): void;
}

function Head({ columns, order, isWide, onOrder }: HeadProps) {
  const direction = order.isDescending ? "descending" : "ascending";
  return (
    <thead>
      <tr>
        {columns.map((column) => {
          const title = say(`names.${column}`);
          const isSorted = column === order.column;
          // Counts are most telling from the largest.
          const isDescending = isSorted ? !order.isDescending : column in SIGNS;
          return (
            <th key={column} scope="col" aria-sort={isSorted ? direction : undefined}>
              <button
                type="button"
                title={title}
                aria-label={title}
                onClick={() => onOrder({ column, isDescending })}
              >
                {(!isWide && SIGNS[column]) || title}
              </button>
            </th>
          );
        })}
      </tr>
    </thead>
  );
}

/** Asked for after each reading of the book, when the server has that reading at hand. */
function useEntries(visible: boolean): { entries?: Entry[]; failure?: string | null } {
  const [state, setState] = useState<{ entries?: Entry[]; failure?: string }>({});
  const reading = visible ? overview.value : undefined;
  useEffect(() => {
    const isOvertaken = state.entries && reading?.edits !== edits.peek();
    if (!reading || isOvertaken) return;
    const request = new AbortController();
    ask<Entry[]>("names", {}, request.signal).then(
      (entries) => setState({ entries }),
      (error: Error) => {
        if (!request.signal.aborted) setState((last) => ({ ...last, failure: error.message }));
      },
    );
    return () => request.abort();
  }, [reading]);
  return { entries: state.entries, failure: reading?.failure ?? state.failure };
}

function useIsWide(element: RefObject<HTMLElement | null>): boolean {
  const [isWide, setWide] = useState(false);
  useEffect(() => {
    const observer = new ResizeObserver(([change]) => {
      if (change?.contentRect.width) setWide(change.contentRect.width >= WIDE_PIXELS);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return isWide;
}
