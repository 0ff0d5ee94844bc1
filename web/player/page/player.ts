// Joins the parts of the page to the session: every action changes it, then shows it afresh.

import type { Message } from "../runtime/errors";
import { type GameEvent, plainText } from "../runtime/format";
import { last } from "../runtime/state";
import { newRandomness, type Randomness } from "./address";
import { Autosave } from "./autosave";
import { Board } from "./board";
import { fill, part, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { isBrief } from "./mechanics";
import { Notices } from "./notices";
import { PagesDialog } from "./pages-dialog";
import { Prompt } from "./prompt";
import type { SaveStore } from "./save-store";
import { SavesDialog } from "./saves-dialog";
import { holdPrompt, proseFits, showLatest } from "./scrolling";
import type { Session, Turn } from "./session";
import { Sheet } from "./sheet";
import { Transcript } from "./transcript";
import type { Wording } from "./wording";

export class Player {
  private readonly autosave: Autosave;
  private readonly wording: Wording;
  protected readonly transcript: Transcript;
  private readonly prompt: Prompt;
  private readonly board: Board;
  private readonly sheet: Sheet;
  private readonly notices: Notices;
  private readonly saves: SavesDialog;
  private readonly pages: PagesDialog;
  private autosaving = true;

  constructor(
    protected readonly session: Session,
    private readonly renderer: EventRenderer,
    private readonly store: SaveStore,
    private readonly script: Randomness | null,
  ) {
    const { wording } = renderer;
    this.wording = wording;
    this.autosave = new Autosave(store, this.session, script);
    this.transcript = new Transcript(this.renderer);
    this.prompt = new Prompt(this.session, wording, this);
    this.board = new Board(this.renderer, this.choose);
    this.sheet = new Sheet(this.renderer);
    this.notices = new Notices(wording);
    this.saves = new SavesDialog(this.session, store, wording, this.load);
    this.pages = new PagesDialog(this.session, this.renderer);
  }

  /** Take up the autosave, or begin a new game. */
  open(notices: string[]): void {
    const { wording, autosave } = this;
    try {
      if (autosave.resume() && !this.session.play.unplayed) {
        notices.push(wording.say("resumed"), ...this.saveNotices());
      }
    } catch (error) {
      notices.push(`${wording.say("not-resumed")} ${wording.explain(error)}`, wording.say("kept"));
    }
    if (!this.session.play.game) this.begin();
    // A game that was not taken up stays the autosave until the reader moves in the new one.
    if (!autosave.exists) notices.push(...this.save());
    this.show(notices);
    this.makeRoom();
    if (this.board.isInFront) showLatest();
    else if (this.session.play.turns.length > 1) this.transcript.latest?.scrollIntoView();
  }

  get isOnMap(): boolean {
    return this.board.isInFront;
  }

  /** `words` are those that the reader pressed, if they stand in a sentence. */
  readonly choose = (number: number, words?: HTMLElement): void => {
    this.session.choose(number);
    this.moved([], false, words);
  };

  readonly turnTo = (number: number): Message | null => {
    const refusal = this.session.turnTo(number);
    if (!refusal) this.moved();
    return refusal;
  };

  readonly enterDice = (dice: number[]): string => {
    const refusal = this.session.enterDice(dice);
    if (!refusal) this.moved();
    return refusal ? this.wording.render(refusal) : "";
  };

  readonly letProgramRoll = (toTheEnd: boolean): void => {
    this.session.letProgramRoll(toTheEnd);
    this.moved();
  };

  readonly switchRoller = (): void => {
    const { game } = this.session.play;
    if (!game) return;
    game.realDice = !game.realDice;
    if (game.diceWanted && !game.realDice) {
      this.letProgramRoll(false);
    } else {
      this.show(this.save());
      this.notices.announce([this.wording.say(game.realDice ? "now-real" : "now-program")]);
    }
  };

  readonly undo = (): void => {
    if (!this.session.canUndo) return;
    try {
      const { game } = this.session.play;
      this.session.undo();
      // A step from before the page was opened is loaded from its save.
      this.moved(this.session.play.game === game ? [] : this.saveNotices(), true);
      // The text has been read already; it is the choices that are wanted again.
      if (this.board.isInFront) showLatest();
      else part("situation").scrollIntoView({ block: "end", behavior: "instant" });
    } catch (error) {
      this.show([this.wording.explain(error)]);
    }
  };

  readonly restart = (): void => {
    this.begin();
    this.moved(this.session.canUndo ? [this.wording.say("restarted")] : []);
  };

  readonly openSaves = (): void => this.saves.open();

  readonly openPages = (): void => this.pages.open();

  private readonly load = (save: unknown, closeDialog: () => void): void => {
    this.session.load(save);
    // Closing gives the focus back to the button, so it has to come first.
    closeDialog();
    this.moved([this.wording.say("loaded"), ...this.saveNotices()]);
  };

  /** A book that does not ask who rolls keeps to the reader's last word on it. */
  protected begin(): void {
    const { script, session } = this;
    const before = session.bundle.askWhoRolls ? undefined : session.play.game?.realDice;
    session.begin(
      script ? { ...script, realDice: false } : { ...newRandomness(), realDice: before },
    );
  }

  private get runningHead(): string {
    const { title, books } = this.session.bundle;
    const { game } = this.session.play;
    return game && books.length > 1 ? game.book.title : title;
  }

  /** What the rule has just said that it wants the dice or a cell for. */
  private get request(): string {
    const { game, turns } = this.session.play;
    const event = last(last(turns) ?? []);
    const isCue = game?.diceWanted && event?.type === "text" && event.style === "instruction";
    return plainText((isCue ? event : game?.caption)?.text ?? []);
  }

  protected makeRoom(): void {
    if (this.board.isInFront && !proseFits(this.transcript.latest)) this.board.moveAside();
  }

  private saveNotices(): string[] {
    return this.session.play.game?.notices.map((notice) => this.wording.render(notice)) ?? [];
  }

  /** Gives a notice when saving stops working. The line under the choices says so all the while. */
  protected save(): string[] {
    const worked = this.autosaving;
    this.autosaving = this.autosave.write();
    const failure = this.autosaving ? "" : this.wording.say(this.store.failure);
    fill(part("storage-state"), [failure]);
    return worked && failure ? [failure] : [];
  }

  protected moved(notices: string[] = [], isUndo = false, words?: HTMLElement): void {
    const focused = document.activeElement as HTMLElement | null;
    const brief = this.show([...notices, ...this.save()]);
    if (!isUndo) this.makeRoom();
    const lead = isUndo ? this.wording.say("undone") : "";
    const { turns } = this.session.play;
    const events = last(turns) ?? [];
    const told = events.map((event) => this.renderer.inWords(event));
    this.notices.announce([lead, ...told, this.request, brief]);
    if (words?.isConnected && this.isOnlyNoted(events)) {
      // The reader's place in the text is kept, with the result beside the words.
      (words.matches("[href]") ? words : set(words, { tabindex: "-1" })).focus();
      return;
    }
    const asking = this.session.play.question && part("question");
    const start = asking ?? this.transcript.news ?? part("situation");
    // A reader who is entering dice goes on entering them.
    const entering = part("dice").contains(focused) && focused?.offsetParent;
    const arrived = events.some(({ type }) => type === "enter");
    // The log is announced, so play on the map goes on until there is prose to read.
    const hasProse = events.some((event) => event.type === "text" && event.style === "prose");
    const playsOn = this.board.offered.size > 0 && (isUndo || !hasProse);
    if (playsOn) part("map").focus({ preventScroll: true });
    else if (arrived || !entering) start.focus({ preventScroll: true });
    if (this.board.isInFront) showLatest();
    else if (turns.length <= 1) window.scrollTo({ top: 0, behavior: "instant" });
    else if (!arrived && this.session.play.game?.machine.state.calls.length) holdPrompt(start);
    else start.scrollIntoView({ block: "start" });
  }

  /** Whether an action has been done, with nothing to read or answer below its line. */
  private isOnlyNoted(events: Turn): boolean {
    const { game, fault } = this.session.play;
    const isNoted = (event: GameEvent) => event.type === "picked" || "mark" in event;
    const isAtOffer = game?.machine.offer.kind === "choices" && !game.stuck;
    return !fault && isAtOffer && events.every(isNoted) && isBrief(events);
  }

  protected show(notices: string[]): string {
    const { game, turns, fault } = this.session.play;
    this.transcript.show(turns, game);
    this.transcript.openLinks(fault ? null : game);
    this.sheet.show(game, turns.length > 1 ? (last(turns) ?? []) : []);
    fill(part("running-head"), [this.runningHead]);
    this.notices.show(notices);
    part<HTMLButtonElement>("undo").disabled = !this.session.canUndo;
    part<HTMLButtonElement>("open-pages").disabled = !this.pages.pages.length;
    this.board.show(game, !fault);
    return this.prompt.show(this.board.offered);
  }
}
