// Where the cursor is, and how much has been written.

import { computed } from "@preact/signals";
import { overview } from "../core/book";
import { currentParagraph, cursor } from "../core/navigation";
import { language, say } from "../core/wording";
import { joinedAt, sortLine } from "./lines";
import { marksIn, offerParts } from "./marks";
import { shownState } from "./view";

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

/** A line with spaces in place of all but its words. */
function wordsOf(text: string): string {
  const { kind, content } = sortLine(text);
  if (kind !== "prose" && kind !== "choice") return "";
  const whole = { from: content, to: text.length };
  const bounds = kind === "choice" ? offerParts(text, whole, false).words : whole;
  const { links, pictures } = marksIn(text, bounds);
  const letters = text.slice(0, bounds.to).split("").fill(" ", 0, bounds.from);
  for (const { from, to } of pictures) letters.fill(" ", from, to);
  for (const link of links) {
    const { words } = offerParts(text, link, true);
    letters.fill(" ", link.from, words.from).fill(" ", words.to, link.to);
  }
  return letters.join("");
}

/** Only what the reader reads: prose, and the words of choices. */
const selected = computed(() => {
  const { doc, selection } = shownState.value;
  const { from, to, empty } = selection.main;
  if (empty) return undefined;
  let count = 0;
  for (let at = from; at <= to; ) {
    const { first, to: end, text } = joinedAt(doc, doc.lineAt(at));
    const words = wordsOf(text).slice(Math.max(from - first.from, 0), to - first.from);
    count += words.match(WORD)?.length ?? 0;
    at = end + 1;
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
