// The board: the rules' live picture of the game, and the layout of the page that it calls for.

import type { GameEvent } from "../runtime/format";
import type { Game } from "../runtime/game";
import { fill, make, part, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { layOut } from "./layout";
import { line } from "./lines";
import type { MapEvent } from "./map/geometry";
import { LiveMap } from "./map/live-map";
import { Targets } from "./map/targets";
import { showLatest } from "./scrolling";

const isMap = (event: GameEvent): event is MapEvent => event.type === "map";

export class Board {
  /** The numbers of the open choices that are offered on the map. */
  offered: ReadonlySet<number> = new Set();
  /** The map has the page, which then does not scroll. Otherwise the prose has it. */
  isInFront = false;
  private readonly map: LiveMap;
  private game: Game | null = null;
  private chapter: string | undefined;

  constructor(
    private readonly renderer: EventRenderer,
    choose: (number: number) => void,
  ) {
    this.map = new LiveMap(renderer.wording, choose);
    part("board-toggle").addEventListener("click", () => {
      if (!part("to-map").hidden) this.moveToFront();
      else this.unfold(!part("board").classList.contains("open"));
    });
    part("to-map").addEventListener("click", () => this.moveToFront());
  }

  /** After a fault nothing can be picked. */
  show(game: Game | null, isPlayable: boolean): void {
    const lines = fill(part("board-lines"), []);
    const events = this.events(game, lines);
    const map = events.find(isMap);
    const rest = events.filter((event) => event !== map);
    layOut(lines, rest, this.renderer);
    const targets = map && new Targets(map, game && isPlayable ? game.choices : []);
    this.offered = targets?.numbers ?? new Set();
    this.showHint(game);
    const isInRule = Boolean(game?.machine.state.calls.length);
    const leads = map !== undefined && (isInRule || this.offered.size > 0);
    const isShown = map !== undefined || lines.hasChildNodes();
    this.place(leads ? "leads" : isShown ? "beside" : "");
    part("board").hidden = !isShown;
    part("map-part").hidden = !map;
    fill(part("board-brief"), [lines.querySelector("p")?.textContent]);
    const goesOn = game === this.game && game?.paragraph.chapter === this.chapter;
    this.map.show(map && targets ? { map, targets } : null, goesOn);
    this.game = game;
    this.chapter = game?.paragraph.chapter;
  }

  /** For prose that is too long to be read next to the map, until the reader has done with it. */
  moveAside(): void {
    this.place("beside", true);
    this.map.refit();
  }

  /** The rule's question, or else a word that there are choices on the map too. */
  private showHint(game: Game | null): void {
    const caption = game?.caption?.text;
    const text = caption ?? [this.renderer.wording.say("map-hint")];
    fill(part("map-hint"), [line("p", text)]).hidden = !caption && !this.offered.size;
  }

  private place(where: "leads" | "beside" | "", isWaiting = false): void {
    this.isInFront = where === "leads";
    document.documentElement.dataset.board = where;
    part("to-map").hidden = !isWaiting;
    if (this.isInFront) this.unfold(false);
  }

  private moveToFront(): void {
    this.place("leads");
    this.map.refit();
    showLatest();
    part("map").focus({ preventScroll: true });
  }

  /** A fault in the board is shown in its place, and play goes on. */
  private events(game: Game | null, lines: HTMLElement): GameEvent[] {
    try {
      return game?.board() ?? [];
    } catch (error) {
      lines.append(make("p.reply", this.renderer.wording.explain(error)));
      return [];
    }
  }

  private unfold(open: boolean): void {
    part("board").classList.toggle("open", open);
    set(part("board-toggle"), { "aria-expanded": String(open) });
  }
}
