// The page's phrases, in the book's language.

import { type Message, render, TurntoError } from "../runtime/errors";

export class Wording {
  constructor(private readonly phrases: Record<string, string>) {}

  /** A phrase of player.toml. */
  say(phrase: string, values: Message["values"] = {}): string {
    return this.render({ key: `player.${phrase}`, values });
  }

  /** A phrase with the forms for one, a few and many, between bars. */
  count(phrase: string, count: number, values: Message["values"] = {}): string {
    const forms = this.say(phrase, { ...values, count }).split("|");
    const form = new Intl.PluralRules(document.documentElement.lang).select(count);
    return forms[["one", "few"].indexOf(form)] ?? forms[forms.length - 1] ?? "";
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
