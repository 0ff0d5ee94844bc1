// The form of a plain table: a grid of cells, which also takes what is copied from a spreadsheet.

import { overview } from "../../core/book";
import { say } from "../../core/wording";
import type { Answers, Fields, FormProps } from "./answers";
import { ListField, Tick } from "./fields";

function cellsOf(answers: Answers): string[][] {
  return answers.parts("rows").map((row) => row.parts("cells").map((cell) => cell.text("text")));
}

/** Every row as long as the longest. */
export function asRows(cells: string[][]): Fields[] {
  const length = Math.max(...cells.map((row) => row.length));
  return cells.map((row) => ({
    cells: Array.from({ length }, (_, column) => ({ text: row[column] ?? "" })),
  }));
}

export function TableForm({ answers }: FormProps) {
  const cells = cellsOf(answers);
  const columns = Array.from({ length: cells[0]?.length ?? 0 }, (_, column) => column);
  const write = (row: number, column: number, texts: string[][]) => {
    for (const [down, line] of texts.entries()) {
      const own = cells[row + down] ?? [];
      for (const [across, text] of line.entries()) own[column + across] = text;
      cells[row + down] = own;
    }
    answers.set("rows", asRows(cells));
  };
  const paste = (event: ClipboardEvent, row: number, column: number) => {
    const lines = (event.clipboardData?.getData("text/plain") ?? "").trimEnd().split(/\r?\n/);
    const texts = lines.map((line) => line.split("\t"));
    if (texts.flat().length < 2) return;
    event.preventDefault();
    write(row, column, texts);
  };
  return (
    <>
      <ListField answers={answers} field="rows" least={1} adds="add-row">
        {(_, row) => (
          <div class="tt-row tt-field tt-cells">
            {columns.map((column) => (
              <input
                key={column}
                value={cells[row]?.[column] ?? ""}
                aria-label={say("editor.cell", { row: row + 1, column: column + 1 })}
                autocomplete="off"
                lang={overview.peek().language}
                onInput={(event) => write(row, column, [[event.currentTarget.value]])}
                onPaste={(event) => paste(event, row, column)}
              />
            ))}
          </div>
        )}
      </ListField>
      <button type="button" class="link tt-add" onClick={() => write(0, columns.length, [[""]])}>
        {say("editor.add-column")}
      </button>
      <Tick answers={answers} field="hasHeader" label={say("editor.has-header")} />
    </>
  );
}
