// A box for one number: that of a secret paragraph, or the answer to a rule's question.

import { fill, part } from "./dom";

export class NumberBox {
  private readonly field: HTMLInputElement;

  /** `take` gets the number, or null for anything else, and says why it refuses, if it does. */
  constructor(
    private readonly id: string,
    take: (number: number | null) => string,
  ) {
    this.field = part(`${id}-number`);
    part(id).addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.field.value.trim().replace("−", "-");
      const refusal = take(/^-?\d+$/.test(typed) ? Number(typed) : null);
      this.reply(refusal);
      if (refusal) this.field.select();
    });
    this.field.addEventListener("input", () => this.reply(""));
  }

  show(shown: boolean): void {
    part(this.id).hidden = !shown;
    this.field.value = "";
    this.reply("");
  }

  private reply(text: string): void {
    fill(part(`${this.id}-reply`), [text]);
  }
}
