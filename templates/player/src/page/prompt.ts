// What the reader can do now: the choices, the box for a secret number, or a way out of trouble.

import type { Game } from "../runtime/game";
import type { Choice } from "../runtime/offers";
import { isTicked } from "../runtime/state";
import { button, type Child, fill, make, ornament, part, set, spoken } from "./dom";
import type { Session } from "./session";
import type { Wording } from "./wording";

export interface PromptActions {
  /** False if the number leads nowhere. */
  turnTo(number: number): boolean;
  undo(): void;
  restart(): void;
}

export class Prompt {
  private readonly field = part<HTMLInputElement>("secret-number");
  private readonly bookHasSecrets: boolean;

  constructor(
    private readonly session: Session,
    private readonly wording: Wording,
    private readonly actions: PromptActions,
  ) {
    this.bookHasSecrets = session.bundle.paragraphs.some(({ code }) =>
      code.some(({ op }) => op === "secret"),
    );
    part("secret").addEventListener("submit", (event) => {
      event.preventDefault();
      this.trySecret();
    });
    this.field.addEventListener("input", () => fill(part("secret-reply"), []));
  }

  /** Gives what it shows in brief, for a screen reader. */
  show(): string {
    const { game, fault } = this.session.play;
    const playing = game !== null && !fault && !game.ending;
    const choices = playing ? this.choices(game) : [];
    fill(part("choices"), choices).hidden = !choices.length;
    // The box is the same everywhere, or it would give away where the secrets are.
    part("secret").hidden = !playing || !this.bookHasSecrets;
    this.field.value = "";
    fill(part("secret-reply"), []);
    const [kind, text] = this.situation();
    const heading = kind !== "over" && kind && this.wording.say(`${kind}-title`);
    fill(part("situation"), [kind && this.panel(kind, heading, text)]);
    if (kind) return `${heading || ""} ${text}`;
    return this.wording.say("choice-count", { count: game?.choices.length ?? 0 });
  }

  private situation(): [kind: string, text: string] {
    const { game, fault } = this.session.play;
    if (fault) return ["fault", this.wording.render(fault)];
    if (game?.ending) return ["over", ""];
    if (game?.stuck) return ["stuck", this.wording.say("stuck")];
    return game?.choices.length ? ["", ""] : ["riddle", this.wording.say("riddle")];
  }

  private panel(kind: string, heading: Child, text: string): HTMLElement {
    const { actions, wording } = this;
    const buttons = make(
      "p.buttons",
      this.session.canUndo && button("plain", actions.undo, wording.say("undo-move")),
      button("plain", actions.restart, wording.say("begin-again")),
    );
    return make(
      `div.panel.${kind}`,
      heading && make("h2", heading),
      text && make("p", text),
      buttons,
    );
  }

  /** Open and closed together, in the order written. A closed link stays in its sentence. */
  private choices(game: Game): HTMLElement[] {
    // A `once` choice has a box of its own key. When that is ticked, its other guards are no matter.
    const spent = ({ key }: Choice) => isTicked(game.machine.state, game.paragraph.id, key);
    const closed = game.closedChoices
      .filter((choice) => !choice.inline)
      .map((choice) => (spent(choice) ? { ...choice, note: this.wording.say("spent") } : choice));
    return [...game.choices, ...closed]
      .sort((a, b) => a.position - b.position)
      .map((choice) => make("li", this.choice(choice, game.choices.indexOf(choice) + 1)));
  }

  /** A closed choice has the number 0. */
  private choice({ text, note }: Choice, number: number): HTMLElement {
    const words = make("span.words", text, note && " ", note && make("span.note", note));
    if (!number) {
      const mark = ornament(make("span.key", "–"));
      return make("div.choice.closed", mark, spoken(`${this.wording.say("closed")} `), words);
    }
    const open = make("button.choice", make("span.key", `${number} `), words);
    return set(open, { type: "button", "data-choice": String(number) });
  }

  private trySecret(): void {
    const typed = this.field.value.trim();
    const isNumber = /^\d+$/.test(typed);
    if (isNumber && this.actions.turnTo(Number(typed))) return;
    const reply = this.wording.say(isNumber ? "leads-nowhere" : "not-a-number", { number: typed });
    fill(part("secret-reply"), [reply]);
    this.field.select();
  }
}
