// The page's phrases, in the book's language.

import { type Message, render, TurntoError } from "../runtime/errors";

export class Wording {
  constructor(private readonly phrases: Record<string, string>) {}

  /** A phrase of player.toml. */
  say(phrase: string, values: Message["values"] = {}): string {
    return this.render({ key: `player.${phrase}`, values });
  }

  render(message: Message): string {
    return render(message, this.phrases);
  }

  /** Anything but Turnto's own errors is thrown on. */
  explain(error: unknown): string {
    if (error instanceof TurntoError) return this.render(error.reason);
    throw error;
  }
}
