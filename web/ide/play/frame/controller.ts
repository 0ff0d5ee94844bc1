// Holds the recording, and mounts a new player whenever the book or the beginning changes.

import { connectControls } from "../../../player/page/controls";
import { part } from "../../../player/page/dom";
import { TurntoError } from "../../../player/runtime/errors";
import type { Edition, Host, Playback, Played, Script } from "../protocol";
import { newRecording } from "../replay/recording";
import { RenameTracker } from "../replay/renames";
import { DraftSession } from "../replay/session";
import { DraftPlayer } from "./player";
import { markScroll } from "./scroll";
import { statusOf } from "./status";

/** A long replay gives way this often, so that typing goes on. */
const SLICE_MS = 25;

type Scroll = "keep" | "latest";

export class PlayController implements Playback {
  private recording = newRecording();
  private readonly names: RenameTracker;
  private session?: DraftSession;
  private player?: DraftPlayer;
  /** The replay that is under way. A newer one takes its place. */
  private pending?: { scroll: Scroll };

  constructor(
    private readonly host: Host,
    private edition: Edition,
  ) {
    this.names = new RenameTracker(edition.standInMark);
    this.replay("latest");
  }

  show(edition: Edition): void {
    this.edition = edition;
    this.replay("keep");
  }

  beginAt(start?: string): void {
    this.recording = { ...newRecording(this.recording), start };
    this.replay("latest");
  }

  restart(withNewDice: boolean): void {
    const { recording } = this;
    const { start, book } = recording;
    this.recording = withNewDice
      ? { ...newRecording(recording), start, book }
      : { ...recording, wanted: 0 };
    this.replay("latest");
  }

  goTo(move: number): void {
    const { session, player, recording } = this;
    const isCurrent = session?.edition === this.edition && session.recording === recording;
    if (!player || !isCurrent || this.pending) {
      recording.wanted = move;
      this.replay("latest");
      return;
    }
    if (move < session.made.length) session.rewind(move);
    // Pushing against a halt must not make it forget how far the play had gone.
    recording.wanted = session.haltReason ? Math.max(recording.wanted, move) : move;
    this.advance(session, "latest", () => {
      player.refresh();
      player.scrollToLatest();
    });
  }

  follow(script: Script): void {
    const { seed = 0, book, start, given } = script;
    const recording = newRecording();
    const [first] = this.edition.bundle.books.filter(({ entry = true }) => entry);
    Object.assign(recording, { seed, book: book ?? first?.id, start: start ?? undefined });
    recording.given = new Map(given);
    recording.opening.isPaced = false;
    this.recording = recording;
    let isWhole = false;
    try {
      isWhole = new DraftSession(this.edition, recording).follow(script);
    } catch (error) {
      if (!(error instanceof TurntoError)) throw error;
    }
    if (!isWhole) this.host.failed(this.host.say("play.followed-in-part"));
    this.replay("latest");
  }

  give(variable: string, value?: number): void {
    if (value === undefined) this.recording.given.delete(variable);
    else this.recording.given.set(variable, value);
    this.replay("keep");
  }

  amend(variable: string, value: number): void {
    this.session?.amend(variable, value);
    this.names.follow(this.recording, this.edition.bundle);
    const restore = markScroll();
    this.player?.refresh();
    restore();
  }

  played(): Played {
    return this.session?.played() ?? { given: [], dice: [], moves: [] };
  }

  /** The old play stays on show until the new one has caught up with it. */
  private replay(scroll: Scroll): void {
    const { recording, edition } = this;
    this.names.follow(recording, edition.bundle);
    const session = new DraftSession(edition, recording);
    const { start } = recording;
    if (start !== undefined && !session.story.paragraphs.has(start)) {
      this.pending = undefined;
      const halt = { why: "start-gone", words: "", from: start, at: "", name: "" } as const;
      this.host.changed({ ...statusOf(this.session ?? session), halt });
      return;
    }
    session.begin();
    this.advance(session, scroll, (last) => this.mount(session, last));
  }

  private advance(session: DraftSession, wish: Scroll, done: (scroll: Scroll) => void): void {
    const pending = { scroll: this.pending?.scroll === "latest" ? "latest" : wish } as const;
    this.pending = pending;
    const slice = () => {
      if (this.pending !== pending) return;
      const until = performance.now() + SLICE_MS;
      let goesOn = true;
      while (goesOn && performance.now() < until) goesOn = session.advance();
      if (goesOn) {
        setTimeout(slice);
        return;
      }
      this.pending = undefined;
      done(pending.scroll);
    };
    slice();
  }

  private mount(session: DraftSession, scroll: Scroll): void {
    const before = this.session;
    const isSamePlace = before?.made.length === session.made.length && scroll === "keep";
    const restore = before && markScroll();
    const wasOpen = document.getElementById("sheet")?.classList.contains("open");
    const hadFocus = document.hasFocus();
    document.documentElement.lang = session.bundle.language;
    document.body.innerHTML = session.edition.skeleton;
    const player = new DraftPlayer(session, this.host, () => this.shown(session));
    Object.assign(this, { session, player });
    this.connect(player);
    if (wasOpen) part("sheet-toggle").click();
    player.refresh();
    if (restore && isSamePlace) restore();
    else player.scrollToLatest();
    if (hadFocus) part("situation").focus({ preventScroll: true });
  }

  /** A move by hand in the old play, while a new one is catching up, is one more to replay. */
  private shown(session: DraftSession): void {
    if (this.pending) this.replay(this.pending.scroll);
    else this.host.changed(statusOf(session));
  }

  /** The pane has the buttons; the player's own stay, unseen, for their keys to press. */
  private connect(player: DraftPlayer): void {
    connectControls(player);
    part<HTMLButtonElement>("open-saves").disabled = true;
    part("roller").before(part("open-pages"));
    const keys = [...document.querySelectorAll(".help kbd")];
    for (const key of keys) if (/^[ST]$/.test(key.textContent ?? "")) key.parentElement?.remove();
  }
}
