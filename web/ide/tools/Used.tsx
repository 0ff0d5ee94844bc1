// What a result was worked out with. The fields above it may have changed since, or been reloaded.

import { say } from "../core/wording";
import { choices, type Job } from "./jobs";

export function Used({ job }: { job: Job }) {
  if (!job.options || job.status === "cancelled") return null;
  const { starts, book, seconds, reach, obtain } = job.options;
  const hero = Object.entries(starts).map(([name, value]) => `${name} ${value}`);
  const title = choices.value.books.find(({ folder }) => folder === book)?.title;
  const names = [...reach, ...obtain].join(", ");
  const made = job.status === "done" ? (job.result as { themes?: string[] }) : {};
  const themes = made.themes?.map((each) => say(`tools.theme-${each}`)).join(", ");
  const sentences = [
    book && say("tools.used-book", { book: title ?? book }),
    names && say("tools.used-questions", { names }),
    seconds && say("tools.used-seconds", { seconds }),
    themes && say("tools.used-theme", { themes }),
  ].filter(Boolean);
  if (!hero.length && !sentences.length) return null;
  return (
    <p class="tool-used">
      {hero.length > 0 && <b>{say("tools.used-hero", { starts: hero.join(", ") })} </b>}
      <span class="quiet">{sentences.join(" ")}</span>
    </p>
  );
}
