// Keeping what is new in sight.

import { part } from "./dom";

/** Within a rule the controls stay under the reader's finger, and its log grows upwards. */
export function holdPrompt(turn: HTMLElement): void {
  part("situation").scrollIntoView({ block: "end", behavior: "instant" });
  const isCut = turn.getBoundingClientRect().top < part("top").offsetHeight;
  if (isCut) turn.scrollIntoView({ block: "start", behavior: "instant" });
}

/** Next to the map the text scrolls by itself. */
export function showLatest(): void {
  const reading = part("reading");
  reading.scrollTop = reading.scrollHeight;
  part("prompt").scrollTop = 0;
}

/** Whether all that the turn has from its first prose on can be seen at once next to the map. */
export function proseFits(turn: HTMLElement | undefined): boolean {
  const prose = turn?.querySelector(".prose");
  if (!turn || !prose) return true;
  const height = turn.getBoundingClientRect().bottom - prose.getBoundingClientRect().top;
  return height <= part("reading").clientHeight;
}
