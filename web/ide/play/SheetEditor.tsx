// The whole character sheet, to be written on: as the play begins, and as it stands now.

import { useState } from "preact/hooks";
import { foldLoosely } from "../core/case-fold";
import { IconButton } from "../core/IconButton";
import { say } from "../core/wording";
import type { SheetRow, Status } from "./protocol";
import { withPlayback } from "./state";

const KINDS = ["stat", "item", "codeword", "flag", "counter"];
/** A longer sheet gets a box to search it. */
const ROWS_AT_A_GLANCE = 10;
const LARGEST = 1e15;

interface FieldProps {
  row: SheetRow;
  column: "first" | "now";
  disabled?: boolean;
  onChange(value: number): void;
}

function Field({ row, column, disabled, onChange }: FieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const common = { "aria-label": `${row.label}: ${say(`play.column-${column}`)}`, disabled };
  if (row.kind === "codeword" || row.kind === "flag") {
    return (
      <input
        {...common}
        type="checkbox"
        checked={row[column] > 0}
        onChange={({ currentTarget }) => onChange(Number(currentTarget.checked))}
      />
    );
  }
  return (
    <input
      {...common}
      type="number"
      value={typed ?? row[column]}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget: field }) => {
        const value = field.valueAsNumber;
        const isSound = Number.isInteger(value) && Math.abs(value) <= LARGEST;
        field.setCustomValidity(isSound ? "" : say("play.whole-number"));
        if (!field.reportValidity()) return;
        setTyped(null);
        onChange(value);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.setCustomValidity("");
        setTyped(null);
      }}
    />
  );
}

function Row({ row, canAmend }: { row: SheetRow; canAmend: boolean }) {
  const give = (value?: number) => withPlayback((playback) => playback.give(row.id, value));
  const amend = (value: number) => withPlayback((playback) => playback.amend(row.id, value));
  return (
    <tr class={row.isGiven ? "given" : undefined}>
      <th scope="row">{row.label}</th>
      <td>{!row.isDerived && <Field row={row} column="first" onChange={give} />}</td>
      <td class="play-reset">
        {row.isGiven && (
          <IconButton
            label={say("play.reset", { name: row.label })}
            path="m5 5 6 6m0-6-6 6"
            onClick={() => give()}
          />
        )}
      </td>
      <td>
        <Field row={row} column="now" disabled={row.isDerived || !canAmend} onChange={amend} />
      </td>
    </tr>
  );
}

export function SheetEditor({ status: { sheet, canAmend, start } }: { status: Status }) {
  const [sought, setSought] = useState("");
  if (!sheet.length) return <p class="empty play-sheet">{say("play.no-sheet")}</p>;
  const groups = new Map(KINDS.map((kind): [string, SheetRow[]] => [say(`play.kind-${kind}`), []]));
  for (const row of sheet) {
    const title = row.group ?? say(`play.kind-${row.kind}`);
    const isFound = foldLoosely(`${row.label} ${row.id}`).includes(foldLoosely(sought.trim()));
    if (isFound) groups.set(title, [...(groups.get(title) ?? []), row]);
  }
  return (
    <section class="play-sheet" aria-label={say("play.sheet")}>
      <table>
        <thead>
          <tr>
            <td>
              {sheet.length > ROWS_AT_A_GLANCE && (
                <input
                  type="search"
                  aria-label={say("play.find")}
                  placeholder={say("play.find")}
                  onInput={({ currentTarget }) => setSought(currentTarget.value)}
                />
              )}
            </td>
            <th
              scope="col"
              title={say(start ? "play.first-in" : "play.first", { name: start ?? "" })}
            >
              {say("play.column-first")}
            </th>
            <td />
            <th scope="col" title={say(canAmend ? "play.now" : "play.not-now")}>
              {say("play.column-now")}
            </th>
          </tr>
        </thead>
        {[...groups]
          .filter(([, rows]) => rows.length)
          .map(([title, rows]) => (
            <tbody key={title}>
              <tr>
                <th scope="rowgroup" colSpan={4}>
                  {title}
                </th>
              </tr>
              {rows.map((row) => (
                <Row key={row.id} row={row} canAmend={canAmend} />
              ))}
            </tbody>
          ))}
      </table>
    </section>
  );
}
