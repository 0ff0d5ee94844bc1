// Messages about the page rather than the story, and announcements for screen readers.

import { button, fill, make, part, set } from "./dom";
import type { Wording } from "./wording";

export class Notices {
  constructor(private readonly wording: Wording) {}

  /** Replaces those on show. */
  show(texts: string[]): void {
    const lines = texts.map((text) => make("p", text));
    const dismiss = button("dismiss", () => this.dismiss(), "×");
    set(dismiss, { "aria-label": this.wording.say("close") });
    fill(part("notices"), [texts.length > 0 && make("div.notice", make("div", ...lines), dismiss)]);
  }

  announce(texts: string[]): void {
    const sentences = texts.map((text) => text.trim().replace(/[^.!?]$/, "$&.")).filter(Boolean);
    // A new node is announced even if its words are the same as the last one's.
    fill(part("announcer"), [make("p", sentences.join(" "))]);
  }

  private dismiss(): void {
    this.show([]);
    document.querySelector<HTMLElement>(".turn:last-child")?.focus({ preventScroll: true });
  }
}
