// Where the cursor is, and how much has been written.

import { computed } from "@preact/signals";
import { overview } from "../core/book";
import { currentParagraph, cursor } from "../core/navigation";
import { language, say } from "../core/wording";
import { ARROW, sortLine } from "./lines";
import { shownState } from "./view";

const CODE = new RegExp(
  String.raw`${ARROW}\s*[^\s\]]+|\[\[[^\s\]]+\]\]|(?<=\[\[|^\s*\*\s+)\([^)]*\)|!\[.*?\]\(.*?\)`,
  "g",
);
const WORD = /\S*[\p{L}\p{N}]\S*/gu;

const path = computed(() => cursor.value?.path);
const totals = computed(() => {
  let [file, book] = [0, 0];
  for (const { words, place } of overview.value.paragraphs) {
    book += words;
    if (place.path === path.value) file += words;
  }
  return { file, book };
});

/** Only what the reader reads: prose, and the words of choices. */
const selected = computed(() => {
  const { doc, selection } = shownState.value;
  const { from, to, empty } = selection.main;
  if (empty) return undefined;
  let count = 0;
  for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) {
    const line = doc.line(number);
    if (!["prose", "choice"].includes(sortLine(line.text).kind)) continue;
    const text = line.text.replace(CODE, (code) => " ".repeat(code.length));
    count += text.slice(Math.max(from - line.from, 0), to - line.from).match(WORD)?.length ?? 0;
  }
  return count;
});

export function StatusLine() {
  const at = cursor.value;
  if (!at) return null;
  const counts = Object.entries({
    selection: selected.value,
    paragraph: currentParagraph.value?.words,
    ...totals.value,
  }).filter((each): each is [string, number] => each[1] !== undefined);
  return (
    <div class="tt-status">
      <span class="tt-where" title={say("editor.tab-hint")}>
        {at.path} · {say("editor.line", { line: at.line + 1 })}
      </span>
      <ul aria-label={say("editor.counts")}>
        {counts.map(([part, count], index) => (
          <li key={part}>
            {say(`editor.in-${part}`)}{" "}
            <b>{index ? count.toLocaleString(language.value) : say("editor.words", { count })}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
