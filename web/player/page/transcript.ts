// The story so far: a section for each move, with the links that are open now made clickable.

import type { EventOf, GameEvent } from "../runtime/format";
import type { Game } from "../runtime/game";
import { last } from "../runtime/state";
import { make, part, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { layOut } from "./layout";
import { MechanicNotes } from "./mechanic-notes";
import { marksAhead, mechanicsOf } from "./mechanics";
import type { Turn } from "./session";

interface Shown {
  turn: Turn;
  /** How many of its events the section shows. The rest stand beside a mechanic's words. */
  count: number;
  section: HTMLElement;
  /** It showed nothing but what was picked. */
  isQuiet: boolean;
  /** Where the turn left the reader. */
  paragraph: string;
}

/** In a book with a board, so many turns stay on the page. The reader can ask for more. */
const TURNS_SHOWN = 80;

const isArrival = (event: GameEvent): event is EventOf<"enter"> => event.type === "enter";

/** A run of changes to one variable, as when each of many pieces takes its share, becomes one. */
function summed(events: Turn): Turn {
  const kept: GameEvent[] = [];
  for (const event of events) {
    const before = last(kept);
    const goesOn =
      event.type === "change" &&
      before?.type === "change" &&
      before.variable === event.variable &&
      before.to > before.from === event.to > event.from;
    if (goesOn) kept[kept.length - 1] = { ...before, to: event.to };
    else kept.push(event);
  }
  return kept;
}

/** Cut before each arrival, or before the pages that lead up to it. */
function visits(events: Turn): GameEvent[][] {
  const cut: GameEvent[][] = [[]];
  let leading = false;
  for (const event of events) {
    if (!leading && (event.type === "page" || isArrival(event))) cut.push([]);
    leading = event.type === "page" || (leading && !isArrival(event));
    last(cut)?.push(event);
  }
  return cut;
}

export class Transcript {
  private readonly shown: Shown[] = [];
  private readonly element = part("transcript");
  private readonly notes: MechanicNotes;
  /** A long game on a board is not to be read through after every move for nothing. */
  private readonly hasMechanics: boolean;

  /** The first turn that is on the page. */
  private first = 0;

  constructor(private readonly renderer: EventRenderer) {
    this.notes = new MechanicNotes(renderer);
    const { paragraphs, routines = [] } = renderer.story.bundle;
    this.hasMechanics = [...paragraphs, ...routines].some(({ code }) =>
      code.some((each) => each.mark),
    );
    part("show-earlier").addEventListener("click", () => {
      const seen = this.shown[this.first]?.section;
      this.showFrom(this.first - TURNS_SHOWN);
      seen?.scrollIntoView({ block: "center", behavior: "instant" });
      this.shown[this.first]?.section.focus({ preventScroll: true });
    });
  }

  show(turns: readonly Turn[], game: Game | null): void {
    const { mechanics, below } = this.hasMechanics
      ? mechanicsOf(turns, game?.machine)
      : { mechanics: [], below: turns };
    const kept = this.shown.findIndex(
      ({ turn, count }, index) => turn !== turns[index] || count !== below[index]?.length,
    );
    if (kept >= 0) for (const { section } of this.shown.splice(kept)) section.remove();
    if (game) {
      for (const [index, turn] of turns.entries()) {
        if (index >= this.shown.length) this.add(turn, below[index] ?? [], game);
      }
      this.notes.show(mechanics, marksAhead(game.machine.state));
    }
    if (game?.bundle.board !== undefined) this.showFrom(this.shown.length - TURNS_SHOWN);
    // An action adds to the paragraph in hand, so the text is current from the last arrival.
    const current = turns.map((turn) => turn.some(isArrival)).lastIndexOf(true);
    const news = this.shown.map(({ isQuiet }) => isQuiet).lastIndexOf(false);
    for (const [index, { section }] of this.shown.entries()) {
      section.classList.toggle("stale", index < news);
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

  /** Where the last move's news begins: a mechanic may have waited for it in an earlier line. */
  get news(): HTMLElement | undefined {
    const { latest } = this;
    const line = this.notes.changed[0];
    const isPicked = last(this.shown)?.turn[0]?.type === "picked";
    return line && !isPicked && !latest?.contains(line) ? line : latest;
  }

  private showFrom(first: number): void {
    this.first = Math.max(first, 0);
    for (const { section } of this.shown.slice(0, this.first)) section.remove();
    const sections = this.shown.slice(this.first).map(({ section }) => section);
    this.element.prepend(...sections.filter((section) => !section.isConnected));
    part("show-earlier").hidden = this.first === 0;
  }

  private add(turn: Turn, below: Turn, game: Game): void {
    const section = set(make("section.turn"), { tabindex: "-1" });
    // A question about the map stands by the choices. In the log it would drown what happens.
    const isCaption = (event: GameEvent) => event === game.caption || game.answered.has(event);
    const told =
      game.bundle.board === undefined ? below : summed(below.filter((each) => !isCaption(each)));
    const isQuiet = told.every(({ type }) => type === "picked");
    section.classList.toggle("quiet", isQuiet);
    let paragraph = last(this.shown)?.paragraph ?? "";
    const events = [...(paragraph ? told : this.opening(told, game)), ...this.back(turn, game)];
    for (const visit of visits(events)) {
      const arrival = visit.find(isArrival)?.paragraph;
      if (arrival) section.append(this.bookTitle(paragraph, arrival));
      paragraph = arrival ?? paragraph;
      layOut(section, visit, this.renderer);
      for (const link of section.querySelectorAll(".link:not([data-paragraph])")) {
        set(link, { "data-paragraph": paragraph });
      }
    }
    this.element.append(section);
    this.shown.push({ turn, count: below.length, section, isQuiet, paragraph });
  }

  /** In a series, above the first paragraph and wherever the reader passes into another book. */
  private bookTitle(from: string, to: string): HTMLElement | string {
    const { story } = this.renderer;
    const book = story.bookOf(to);
    const isNews = from ? story.bookOf(from) !== book : story.books.size > 1;
    return isNews ? make("h2.book-title", book.title) : "";
  }

  /** Start values go after the front pages that explain them. */
  private opening(turn: Turn, { machine, book }: Game): Turn {
    const rest = turn.findIndex(({ type }) => type !== "roll" && type !== "change");
    if (rest < 0) return turn;
    // What limits did to the start values is of no interest: the sheet has the result.
    const rolls = turn.slice(0, rest).filter(({ type }) => type === "roll");
    const pages = turn[rest]?.type === "page" ? machine.story.pagesOf(book.front) : [];
    const after = rest + machine.read(pages).length;
    return [...turn.slice(rest, after), ...rolls, ...turn.slice(after)];
  }

  private back(turn: Turn, { machine, book }: Game): Turn {
    const ended = turn.some(({ type }) => type === "end");
    return ended ? machine.read(machine.story.pagesOf(book.back)) : [];
  }
}
