// What the reader can do now: choose, enter dice or a number, or find a way out of trouble.

import type { Message } from "../runtime/errors";
import type { Game } from "../runtime/game";
import { type Choice, NOTHING } from "../runtime/offers";
import { isTicked } from "../runtime/state";
import { type DiceActions, DiceEntry } from "./dice-entry";
import { ariaHidden, button, type Child, fill, make, part, screenReaderOnly, set } from "./dom";
import { NumberBox } from "./number-box";
import type { Session } from "./session";
import type { Question } from "./start-questions";
import type { Wording } from "./wording";

export interface PromptActions extends DiceActions {
  /** Gives the reason if the number is refused. */
  turnTo(number: number): Message | null;
  undo(): void;
  restart(): void;
}

export class Prompt {
  private readonly secret = new NumberBox("secret", (number) => this.trySecret(number));
  private readonly amount = new NumberBox("amount", (number) => this.tryAmount(number));
  private readonly dice: DiceEntry;
  private readonly bookHasSecrets: boolean;

  constructor(
    private readonly session: Session,
    private readonly wording: Wording,
    private readonly actions: PromptActions,
  ) {
    this.dice = new DiceEntry(wording, actions);
    this.bookHasSecrets = session.bundle.paragraphs.some(({ code }) =>
      code.some(({ op }) => op === "secret"),
    );
  }

  /** Gives what it shows in brief, for a screen reader. The map offers those in `onMap`. */
  show(onMap: ReadonlySet<number>): string {
    const { game, fault, question } = this.session.play;
    const playing = game && !fault && !game.ending ? game : null;
    const choices = question ? this.answers(question) : playing ? this.choices(playing, onMap) : [];
    fill(part("choices"), choices).hidden = !choices.length;
    const asked = question ? this.wording.say(question.about) : "";
    fill(part("question"), [asked]).hidden = !question;
    const wanted = this.dice.show(playing) + this.showAmount(playing);
    // Outside a rule the box is the same everywhere, or it would give away where the secrets are.
    const isFree = playing !== null && !wanted && !playing.machine.state.calls.length;
    this.secret.show(isFree && this.bookHasSecrets);
    part("roller").hidden = !playing;
    part<HTMLInputElement>("real-dice").checked = Boolean(game?.realDice);
    const [kind, text] = question || wanted ? ["", ""] : this.situation();
    const heading = kind !== "over" && kind && this.wording.say(`${kind}-title`);
    fill(part("situation"), [kind && this.panel(kind, heading, text)]);
    if (kind) return `${heading || ""} ${text}`;
    const count = question?.answers.length ?? game?.choices.length ?? 0;
    const listed = this.wording.say("choice-count", { count: count - onMap.size });
    const mapped = onMap.size ? this.wording.say("map-choice-count", { count: onMap.size }) : "";
    return wanted || `${asked} ${listed} ${mapped}`;
  }

  private showAmount(game: Game | null): string {
    this.amount.show(Boolean(game?.numberWanted));
    if (!game?.numberWanted) return "";
    const [low, high] = game.numberWanted;
    const label = this.wording.say("amount-label", { low, high });
    fill(part("amount-label"), [label]);
    // A phone's keypad has no minus.
    set(part("amount-number"), { inputmode: low < 0 ? "text" : "numeric" });
    return label;
  }

  private answers({ answers }: Question): HTMLElement[] {
    return answers.map(({ title, phrase = "" }, index) => {
      const text = title ?? this.wording.say(phrase);
      const note = phrase && this.wording.say(`${phrase}-note`);
      return make("li", this.choice({ key: "", text, note }, index + 1));
    });
  }

  private situation(): [kind: string, text: string] {
    const { game, fault } = this.session.play;
    if (fault) return ["fault", this.wording.render(fault)];
    if (game?.ending) return ["over", ""];
    if (game?.stuck) return ["stuck", this.wording.say("stuck")];
    const offer = game?.machine.offer ?? NOTHING;
    switch (offer.kind) {
      case "choices":
        return offer.choices.length ? ["", ""] : ["riddle", this.wording.say("riddle")];
      // Each of these has a control of its own in `show`.
      case "question":
      case "pause":
      case "number":
      case "dice":
      case "nothing":
        return ["", ""];
    }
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
  private choices(game: Game, onMap: ReadonlySet<number>): HTMLElement[] {
    // A `once` choice has a box of its own key. When that is ticked, its other guards are no matter.
    const spent = ({ key }: Choice) => isTicked(game.machine.state, game.paragraph.id, key);
    const closed = game.closedChoices
      .filter((choice) => !choice.inline)
      .map((choice) => (spent(choice) ? { ...choice, note: this.wording.say("spent") } : choice));
    const open = game.choices.filter((_, index) => !onMap.has(index + 1));
    const line = (choice: Choice) =>
      this.choice(choice, game.choices.indexOf(choice) + 1, open.indexOf(choice) + 1);
    return [...open, ...closed]
      .sort((a, b) => a.position - b.position)
      .map((choice) => make("li", line(choice)));
  }

  /** A closed choice has the number 0. The `digits` that pick it count only those in the list. */
  private choice(
    { key, text, note }: Pick<Choice, "key" | "text" | "note">,
    number: number,
    digits = number,
  ): HTMLElement {
    const words = make("span.words", text, note && " ", note && make("span.note", note));
    if (!number) {
      const mark = ariaHidden(make("span.key", "–"));
      return make(
        "div.choice.closed",
        mark,
        screenReaderOnly(`${this.wording.say("closed")} `),
        words,
      );
    }
    const open = make("button.choice", make("span.key", `${digits} `), words);
    return set(open, { type: "button", "data-choice": String(number), "data-key": key });
  }

  private trySecret(number: number | null): string {
    if (number === null || number < 0) return this.wording.say("not-a-number");
    return this.actions.turnTo(number) ? this.wording.say("leads-nowhere", { number }) : "";
  }

  private tryAmount(number: number | null): string {
    const refusal = this.actions.turnTo(number ?? Number.NaN);
    return refusal ? this.wording.render(refusal) : "";
  }
}
