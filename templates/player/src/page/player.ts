// Joins the parts of the page to the session: every action changes it, then shows it afresh.

import type { Bundle } from "../runtime/format";
import { last, Story } from "../runtime/state";
import { randomScript, type Script } from "./address";
import { Autosave } from "./autosave";
import { fill, part } from "./dom";
import { Notices } from "./notices";
import { Prompt } from "./prompt";
import { SavesDialog } from "./saves-dialog";
import { Session } from "./session";
import { Sheet } from "./sheet";
import type { Shelf } from "./shelf";
import { Transcript } from "./transcript";
import { Typesetter } from "./typesetter";
import type { Wording } from "./wording";

export class Player {
  private readonly session: Session;
  private readonly autosave: Autosave;
  private readonly typesetter: Typesetter;
  private readonly transcript: Transcript;
  private readonly prompt: Prompt;
  private readonly sheet: Sheet;
  private readonly notices: Notices;
  private readonly saves: SavesDialog;
  private autosaving = true;

  constructor(
    bundle: Bundle,
    private readonly wording: Wording,
    private readonly shelf: Shelf,
    private readonly script: Script | null,
  ) {
    this.session = new Session(bundle);
    this.autosave = new Autosave(shelf, this.session, script);
    this.typesetter = new Typesetter(new Story(bundle), wording);
    this.transcript = new Transcript(this.typesetter);
    this.prompt = new Prompt(this.session, wording, this);
    this.sheet = new Sheet(wording);
    this.notices = new Notices(wording);
    this.saves = new SavesDialog(this.session, shelf, wording, this.load);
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
    if (!this.session.play.game) this.session.begin(this.script ?? randomScript());
    // A game that was not taken up stays the autosave until the reader moves in the new one.
    if (!autosave.exists) notices.push(...this.save());
    this.show(notices);
  }

  readonly choose = (number: number): void => {
    this.session.choose(number);
    this.moved();
  };

  readonly turnTo = (number: number): boolean => {
    const found = this.session.turnTo(number);
    if (found) this.moved();
    return found;
  };

  readonly undo = (): void => {
    if (!this.session.canUndo) return;
    try {
      this.session.undo();
      this.moved([], this.wording.say("undone"));
      // The text has been read already; it is the choices that are wanted again.
      part("situation").scrollIntoView({ block: "end", behavior: "instant" });
    } catch (error) {
      this.show([this.wording.explain(error)]);
    }
  };

  readonly restart = (): void => {
    this.session.begin(this.script ?? randomScript());
    this.moved(this.session.canUndo ? [this.wording.say("restarted")] : []);
  };

  readonly openSaves = (): void => this.saves.open();

  readonly openPages = (): void => {
    const dialog = part<HTMLDialogElement>("pages");
    const blocks = this.pagesRead().map((event) => this.typesetter.set(event));
    fill(part("pages-body"), blocks);
    dialog.showModal();
    part("pages-body").focus();
  };

  private readonly load = (save: unknown, closeDialog: () => void): void => {
    this.session.load(save);
    // Closing gives the focus back to the button, so it has to come first.
    closeDialog();
    this.moved([this.wording.say("loaded"), ...this.saveNotices()]);
  };

  private pagesRead() {
    const state = this.session.play.game?.machine.state;
    return state ? this.typesetter.pages(state.chapters, state) : [];
  }

  private saveNotices(): string[] {
    return this.session.play.game?.notices.map((notice) => this.wording.render(notice)) ?? [];
  }

  /** Gives a notice when saving stops working. The line under the choices says so all the while. */
  private save(): string[] {
    const worked = this.autosaving;
    this.autosaving = this.autosave.write();
    const trouble = this.autosaving ? "" : this.wording.say(this.shelf.trouble);
    fill(part("storage-state"), [trouble]);
    return worked && trouble ? [trouble] : [];
  }

  private moved(notices: string[] = [], lead = ""): void {
    const brief = this.show([...notices, ...this.save()]);
    const { turns } = this.session.play;
    const events = last(turns) ?? [];
    this.notices.announce([lead, ...events.map((event) => this.typesetter.inWords(event)), brief]);
    const start = this.transcript.latest ?? part("situation");
    start.focus({ preventScroll: true });
    if (turns.length > 1) start.scrollIntoView({ block: "start" });
    else window.scrollTo({ top: 0, behavior: "instant" });
  }

  private show(notices: string[]): string {
    const { game, turns, fault } = this.session.play;
    this.transcript.show(turns, game);
    this.transcript.openLinks(fault ? null : game);
    this.sheet.show(game, turns.length > 1 ? (last(turns) ?? []) : []);
    this.notices.show(notices);
    part<HTMLButtonElement>("undo").disabled = !this.session.canUndo;
    part<HTMLButtonElement>("open-pages").disabled = !this.pagesRead().length;
    return this.prompt.show();
  }
}
