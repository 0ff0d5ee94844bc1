// The real player, less its saves, and with a way from what it shows to the source.

import { button, fill, make, part, set } from "../../../player/page/dom";
import { EventRenderer } from "../../../player/page/event-renderer";
import { Player } from "../../../player/page/player";
import { SaveStore } from "../../../player/page/save-store";
import { showLatest } from "../../../player/page/scrolling";
import { Wording } from "../../../player/page/wording";
import type { GameEvent } from "../../../player/runtime/format";
import type { Host } from "../protocol";
import type { DraftSession } from "../replay/session";
import { showChoices } from "./scroll";
import { stopFinding } from "./stop-finding";

class LinkingRenderer extends EventRenderer {
  constructor(
    { story, edition }: DraftSession,
    private readonly host: Host,
  ) {
    super(story, new Wording(edition.phrases));
  }

  override render(event: GameEvent): HTMLElement {
    const element = super.render(event);
    if (event.type !== "enter") return element;
    const { id, name } = this.story.paragraph(event.paragraph);
    const title = this.host.say("play.to-source", { name });
    element.append(
      set(make("button.source", name), { type: "button", title, "aria-label": title }),
    );
    element.addEventListener("click", () => this.host.revealParagraph(id));
    return element;
  }
}

export class DraftPlayer extends Player {
  constructor(
    private readonly draft: DraftSession,
    private readonly host: Host,
    private readonly onShown: () => void,
  ) {
    // A store with no storage, so that nothing can reach the readers' saves.
    super(draft, new LinkingRenderer(draft, host), new SaveStore(null, draft.bundle, ""), null);
  }

  /** Shows the play as it stands, and leaves the focus and the scroll alone. */
  refresh(): void {
    this.show();
    this.makeRoom();
  }

  /** To the last move, or past the front pages to a paragraph that the author began in. */
  scrollToLatest(): void {
    const { latest } = this.transcript;
    const { start } = this.draft.recording;
    const isOpening = this.draft.play.turns.length <= 1;
    const top = isOpening ? start !== undefined && latest?.querySelector(".paragraph") : latest;
    if (this.isOnMap) showLatest();
    else if (!top) scrollTo({ top: 0, behavior: "instant" });
    else scrollBy({ top: top.getBoundingClientRect().top - 8, behavior: "instant" });
    if (!this.draft.haltReason && !this.draft.play.fault) return;
    showChoices();
    // The pane is about to say why, which takes some of the frame's height.
    setTimeout(showChoices);
  }

  /** With the same dice, and the moves still there to step through. */
  protected override begin(): void {
    this.draft.rewind(0);
  }

  protected override save(): string[] {
    const { game, recording } = this.draft;
    if (game) recording.isReal = game.realDice;
    return [];
  }

  protected override show(): string {
    // The player's notices are all about saves and restarts, which the pane does otherwise.
    const brief = super.show([]);
    const trouble = this.showStopFinding();
    this.onShown();
    return trouble || brief;
  }

  private showStopFinding(): string {
    const { draft, host } = this;
    const trouble = stopFinding(draft, (cause) => new Wording(draft.edition.phrases).render(cause));
    const panel = part("situation").firstElementChild;
    if (!trouble || !panel) return "";
    const { text, place } = trouble;
    const where = place && host.say("play.place", { path: place.path, line: place.line + 1 });
    fill(panel, [
      make("h2", host.say("play.stopped")),
      make("p", text),
      make("p.buttons", place && button("plain.armed", () => host.reveal(place), where)),
    ]);
    set(panel, { class: "panel fault", lang: host.say("play.language") });
    return text;
  }
}
