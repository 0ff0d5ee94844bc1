// The story so far: a section for each move, with the links that are open now made clickable.

import type { GameEvent } from "../runtime/format";
import type { Game } from "../runtime/game";
import { last } from "../runtime/state";
import { make, part, set } from "./dom";
import type { Turn } from "./session";
import type { Typesetter } from "./typesetter";

interface Shown {
  turn: Turn;
  section: HTMLElement;
  /** Where the turn left the reader. */
  paragraph: string;
}

const isArrival = (event: GameEvent) => event.type === "enter";

/** Changes that come together share a line, beside their instruction if they follow one. */
function placeForChange(section: HTMLElement): Element {
  const previous = section.lastElementChild;
  const open = previous?.matches(".changes") ? previous : previous?.querySelector(".changes");
  if (open) return open;
  const changes = make("p.changes");
  section.append(
    previous?.matches(".instruction") ? make("div.noted", previous, changes) : changes,
  );
  return changes;
}

export class Transcript {
  private readonly shown: Shown[] = [];
  private readonly element = part("transcript");

  constructor(private readonly typesetter: Typesetter) {}

  show(turns: readonly Turn[], game: Game | null): void {
    const kept = this.shown.findIndex(({ turn }, index) => turn !== turns[index]);
    if (kept >= 0) for (const { section } of this.shown.splice(kept)) section.remove();
    if (game) for (const turn of turns.slice(this.shown.length)) this.add(turn, game);
    // An action adds to the paragraph in hand, so the text is current from the last arrival.
    const current = turns.map((turn) => turn.some(isArrival)).lastIndexOf(true);
    for (const [index, { section }] of this.shown.entries()) {
      section.classList.toggle("earlier", index < current);
    }
  }

  /** With no game, no link is open. */
  openLinks(game: Game | null): void {
    for (const link of this.element.querySelectorAll(".link[href]")) {
      link.removeAttribute("href");
      link.removeAttribute("data-choice");
    }
    if (!game?.choices.some((choice) => choice.inline)) return;
    const links = [...this.element.querySelectorAll<HTMLElement>(".link")].reverse();
    for (const [index, { key }] of game.choices.entries()) {
      const link = links.find(
        ({ dataset }) => dataset.key === key && dataset.paragraph === game.paragraph.id,
      );
      if (link) set(link, { href: location.hash || "#", "data-choice": String(index + 1) });
    }
  }

  get latest(): HTMLElement | undefined {
    return last(this.shown)?.section;
  }

  private add(turn: Turn, game: Game): void {
    const section = set(make("section.turn"), { tabindex: "-1" });
    let paragraph = last(this.shown)?.paragraph ?? "";
    for (const event of this.arranged(turn, game)) {
      if (event.type === "enter") paragraph = event.paragraph;
      const block = this.typesetter.set(event);
      (event.type === "change" ? placeForChange(section) : section).append(block);
      for (const link of block.querySelectorAll(".link"))
        set(link, { "data-paragraph": paragraph });
    }
    this.element.append(section);
    this.shown.push({ turn, section, paragraph });
  }

  /** Start values go after the front pages that explain them, and back pages after the end. */
  private arranged(turn: Turn, game: Game): GameEvent[] {
    const { story, state } = game.machine;
    const book = story.bundle.books.find(({ id }) => id === game.paragraph.book);
    const ended = turn.some((event) => event.type === "end");
    const back = ended ? this.typesetter.pages([book?.back], state) : [];
    if (this.shown.length) return [...turn, ...back];
    const opening = turn.findIndex((event) => event.type === "page" || isArrival(event));
    // What limits did to the start values is of no interest: the sheet has the result.
    const rolls = turn.slice(0, opening).filter((event) => event.type === "roll");
    const events = turn.slice(opening);
    const front = this.typesetter.pages([story.bundle.books[0].front], state).length;
    return [...events.slice(0, front), ...rolls, ...events.slice(front), ...back];
  }
}
