// One name: a line of the table, and under it when opened every line that uses it.

import { useState } from "preact/hooks";
import { fold } from "../core/case-fold";
import { reveal } from "../core/navigation";
import { say } from "../core/wording";
import { type Entry, kindOf, type Line, linesOf, USES, type Use } from "./entries";

const MOST_IN_A_CELL = 3;
const MOST_AT_FIRST = 40;

interface Props {
  entry: Entry;
  /** The uses that have a column. */
  counted: Use[];
  /** There is room to name places in the cells, and not only to count them. */
  isWide: boolean;
}

export function Row({ entry, counted, isWide }: Props) {
  const [isOpen, setOpen] = useState(false);
  const toggle = () => setOpen(!isOpen);
  const label = entry.label?.split("|")[0];
  return (
    <tbody class={isOpen ? "opened" : undefined}>
      <tr>
        <th scope="row">
          <button type="button" class="names-name" aria-expanded={isOpen} onClick={toggle}>
            {entry.name}
          </button>
          {label && fold(label) !== fold(entry.name) && (
            <span class="names-label quiet"> {label}</span>
          )}
          {entry.doubt && " "}
          {entry.doubt && (
            <span class={`names-doubt ${entry.doubt}`}>{say(`names.${entry.doubt}`)}</span>
          )}
        </th>
        <td class="quiet">{kindOf(entry)}</td>
        {counted.map((use) => (
          <Cell key={use} use={use} lines={linesOf(entry, use)} isWide={isWide} onMore={toggle} />
        ))}
      </tr>
      {isOpen && (
        <tr>
          <td class="names-uses" colSpan={2 + counted.length}>
            {entry.builtIn && (
              <p class="quiet">{say("names.built-in", { rules: entry.builtIn })}</p>
            )}
            {USES.map((use) => (
              <Lines key={use} use={use} lines={linesOf(entry, use)} />
            ))}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function whereOf({ paragraph, place }: Line): string {
  return paragraph ?? `${place.path}:${place.line + 1}`;
}

interface CellProps {
  use: Use;
  lines: Line[];
  isWide: boolean;
  onMore(): void;
}

function Cell({ use, lines, isWide, onMore }: CellProps) {
  if (!lines.length) return <td />;
  if (!isWide) {
    const label = say("names.count", { use: say(`names.${use}`), count: lines.length });
    return (
      <td>
        <button type="button" class="link names-count" aria-label={label} onClick={onMore}>
          {lines.length}
        </button>
      </td>
    );
  }
  const firsts = lines.filter(
    (line, at) => whereOf(line) !== whereOf(lines[at - 1] ?? line) || !at,
  );
  const left = firsts.length - MOST_IN_A_CELL;
  return (
    <td>
      {firsts.slice(0, MOST_IN_A_CELL).map((line, place) => (
        <button
          key={place}
          type="button"
          class="link names-place"
          title={line.text}
          onClick={() => reveal(line.place)}
        >
          {whereOf(line)}
        </button>
      ))}
      {left > 0 && (
        <button type="button" class="link names-place quiet" onClick={onMore}>
          {say("names.more", { count: left })}
        </button>
      )}
    </td>
  );
}

function Lines({ use, lines }: { use: Use; lines: Line[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (!lines.length) return null;
  const shown = showsAll ? lines : lines.slice(0, MOST_AT_FIRST);
  return (
    <section aria-label={say(`names.${use}`)}>
      <h3 class="quiet">{say(`names.${use}`)}</h3>
      <ul>
        {shown.map((line, place) => (
          <li key={place}>
            <button type="button" title={line.text} onClick={() => reveal(line.place)}>
              <span class="link">{whereOf(line)}</span> <code>{line.text}</code>
            </button>
          </li>
        ))}
        {shown.length < lines.length && (
          <li>
            <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
              {say("names.more", { count: lines.length - shown.length })}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}
