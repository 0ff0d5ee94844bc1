// An open file: takes edits, saves them, and takes in what others write.

import type { ChangeSet, Text } from "@codemirror/state";
import { batch, signal } from "@preact/signals";
import { notify, notifyError } from "../core/notices";
import { call, ServerError } from "../core/server";
import { say } from "../core/wording";
import { changesBetween, splice } from "./diff";
import type { DiskConflict, FileState, Reason, SaveAnswer, SaveProblem } from "./disk";
import { after, type Draft, isUnsaved, type Step } from "./draft";
import { Journal } from "./journal";
import { conflictsIn, joined, merge } from "./merge";

const PAUSE_BEFORE_SAVE_MS = 500;
const LONGEST_UNSAVED_MS = 3000;
const RETRY_MS = 2000;
const MOST_TRIES = 4;
const LARGE_DELETION = 200;
/** Browsers let a request outlive its tab only up to 64 KB. */
const LONGEST_PARTING_SAVE = 8000;

/** The origin of a change that came from the disk or another tab, which is not the author's to undo. */
export const OUTSIDE = Symbol("outside");

type Listener = (changes: ChangeSet, origin: unknown) => void;

export interface Owner {
  changed(): void;
  mayMove(to: string): boolean;
  moved(from: string, to: string): void;
}

let hasWarnedOfHistory = false;
function warnOfHistory(cause: string): void {
  if (!hasWarnedOfHistory) notifyError(say("documents.no-history", { cause }));
  hasWarnedOfHistory = true;
}

export class Doc {
  readonly problem = signal<SaveProblem | null>(null);
  readonly isUnsaved = signal(false);
  /** Says which encoding was taken, if the file may have been misread. */
  readonly encodingNote = signal<string | undefined>(undefined);
  readonly journal: Journal;
  private readonly listeners = new Set<Listener>();
  /** Texts that the history must have before they are saved over. */
  private readonly unkept: { text: Text; reason: Reason }[] = [];
  private lastJob: Promise<unknown> | undefined;
  private timer: number | undefined;
  private saveBy = Number.POSITIVE_INFINITY;
  private serial = 0;
  private isClosed = false;

  constructor(
    private draft: Draft,
    private readonly owner: Owner,
  ) {
    this.journal = new Journal(draft);
    this.isUnsaved.value = isUnsaved(draft);
  }

  /** It changes when the file is renamed. */
  get path(): string {
    return this.draft.path;
  }

  get text(): Text {
    return this.draft.text;
  }

  /** What the disk held when the text was last in step with it. */
  get base(): Text {
    return this.draft.base;
  }

  /** `origin` lets a listener know its own change. With a `reason`, the history keeps the old text. */
  change(changes: ChangeSet, origin?: unknown, reason?: Reason): void {
    if (changes.empty) return;
    let deleted = 0;
    changes.iterChangedRanges((from, to) => {
      deleted += to - from;
    });
    if (reason || deleted >= LARGE_DELETION) {
      this.unkept.push({ text: this.text, reason: reason ?? "deletion" });
    }
    this.take([{ kind: "edit", changes }], origin);
    this.saveSoon();
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Never rejects: `problem` says what went wrong. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.saveBy = Number.POSITIVE_INFINITY;
    return this.enqueue(() => this.reportingFailure(() => this.write()));
  }

  /** Takes in whatever is on disk, unless that is known to be at our `version`. */
  check(version?: string | null): Promise<void> {
    return this.enqueue(async () => {
      if (version === this.draft.version && !this.problem.peek()) return;
      await this.reportingFailure(() => this.readDisk());
      if (this.isUnsaved.peek()) this.saveSoon();
    });
  }

  /** Ends a dispute with the text that `choose` makes of ours, once the history has both sides. */
  async settle(conflict: DiskConflict, choose: (mine: string) => string): Promise<void> {
    await this.enqueue(async () => {
      await this.keep(conflict.theirs, "not-chosen");
      const mine = await this.keepLatest("not-chosen");
      this.rebase(conflict.theirs, conflict.version, choose(mine), undefined);
      this.problem.value = null;
    });
    await this.check();
    await this.save();
  }

  /** Writes this text where the file was, or in place of what is no longer text. */
  async putBack(over: string | null): Promise<void> {
    await this.enqueue(async () => {
      const text = this.text.toString();
      await call("put-back", { path: this.path, text, over });
      this.rebase(text, "", this.text.toString(), undefined);
      await this.readDisk();
    });
    await this.save();
  }

  /** Takes over the draft of a tab that is gone. This one must have nothing unsaved. */
  recoverDraft(orphan: Draft): Promise<boolean> {
    return this.enqueue(async () => {
      if (this.isUnsaved.peek() || this.problem.peek()) return false;
      const mine = this.text.toString();
      const theirs = (orphan.sent?.text ?? orphan.text).toString();
      const toSent = changesBetween(mine, theirs);
      const toBase = changesBetween(mine, orphan.base.toString());
      const { writer = "", serial = 0 } = orphan.sent ?? {};
      this.take([
        { kind: "rebased", changes: toBase, version: orphan.version },
        { kind: "edit", changes: toSent },
        ...(orphan.sent ? [{ kind: "sent" as const, receipt: { writer, serial } }] : []),
        { kind: "edit", changes: changesBetween(theirs, orphan.text.toString()) },
      ]);
      return true;
    });
  }

  /** `last` runs when the history has whatever was unsaved. If either fails, the file stays open. */
  close(last?: () => Promise<unknown>): Promise<void> {
    return this.enqueue(async () => {
      if (this.isUnsaved.peek()) await this.keepLatest("not-chosen");
      await last?.();
      this.isClosed = true;
      clearTimeout(this.timer);
      await this.journal.close();
    });
  }

  /** One request at a time. With none under way it starts at once, as a closing tab needs. */
  private enqueue<T>(job: () => Promise<T>): Promise<T> {
    const running = this.lastJob ? this.lastJob.then(job) : job();
    const ended = running
      .catch(() => {})
      .then(() => {
        if (this.lastJob === ended) this.lastJob = undefined;
      });
    this.lastJob = ended;
    return running;
  }

  private take(steps: Step[], origin?: unknown): void {
    const edits = steps.flatMap((step) => (step.kind === "edit" ? [step.changes] : []));
    const changes = edits.length ? edits.reduce((all, next) => all.compose(next)) : undefined;
    this.draft = steps.reduce(after, this.draft);
    this.journal.add(steps, this.draft);
    batch(() => {
      this.isUnsaved.value = isUnsaved(this.draft);
      if (!changes || changes.empty) return;
      for (const listener of [...this.listeners]) listener(changes, origin);
      this.owner.changed();
    });
  }

  private saveSoon(): void {
    if (this.problem.peek() && this.problem.peek()?.kind !== "failed") return;
    this.saveBy = Math.min(this.saveBy, performance.now() + LONGEST_UNSAVED_MS);
    this.saveIn(Math.min(PAUSE_BEFORE_SAVE_MS, this.saveBy - performance.now()));
  }

  private saveIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), milliseconds);
  }

  private async reportingFailure(job: () => Promise<void>): Promise<void> {
    if (this.isClosed) return;
    try {
      await job();
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      if (!this.isUnsaved.peek()) return;
      this.problem.value = { kind: "failed", cause };
      this.saveIn(RETRY_MS);
    }
  }

  private async write(): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (tries > 0 || this.draft.sent || this.problem.peek()) await this.readDisk();
      if (this.problem.peek() && this.problem.peek()?.kind !== "failed") return;
      if (this.unkept.length > 0) await this.flushHistory();
      if (!this.isUnsaved.peek() || (await this.send())) {
        this.problem.value = null;
        return;
      }
    }
    throw new Error(say("documents.changed-again", { path: this.path }));
  }

  /** False if the file has changed meanwhile. */
  private async send(): Promise<boolean> {
    const { path, base, text, version } = this.draft;
    const change = splice(base.toString(), text.toString());
    const receipt = { writer: this.journal.id, serial: ++this.serial };
    this.take([{ kind: "sent", receipt }]);
    const body = { path, version, ...change, ...receipt };
    const outlivesTab = change.insert.length < LONGEST_PARTING_SAVE;
    const answer = await call<SaveAnswer>("save", body, undefined, outlivesTab);
    if (answer.state === "stale") return false;
    if (answer.text === null) this.take([{ kind: "saved", version: answer.version }]);
    else await this.readDisk();
    const { abandonedEncoding: encoding, historyFailure } = answer;
    if (encoding) {
      this.encodingNote.value = undefined;
      notify(say("documents.recoded", { path, encoding: encodingName(encoding) }));
    }
    if (historyFailure) warnOfHistory(historyFailure);
    return !this.problem.peek() || answer.text === null;
  }

  private async readDisk(): Promise<void> {
    const { path, version, sent } = this.draft;
    const question = { path, version, writer: sent?.writer, serial: sent?.serial };
    const found = await call<FileState & { hasLanded: boolean }>("read", question);
    const holdsSent = found.state === "text" && found.text === sent?.text.toString();
    if (sent && (found.hasLanded || holdsSent)) {
      this.take([{ kind: "saved", version: "" }]);
      if (found.state === "same") return this.readDisk();
    }
    if (found.state === "moved" && this.owner.mayMove(found.to)) {
      this.take([{ kind: "moved", path: found.to }]);
      this.owner.moved(path, found.to);
      return this.readDisk();
    }
    const problem = this.applyDiskState(found);
    // A failed save is shown until one succeeds.
    const stillFails = this.problem.peek()?.kind === "failed" && this.isUnsaved.peek();
    if (problem || !stillFails) this.setProblem(problem);
  }

  private applyDiskState(found: FileState): SaveProblem | null {
    if (found.state === "same") return null;
    if (found.state === "missing" || found.state === "moved") return { kind: "missing" };
    if (found.state === "unreadable") {
      return { kind: "unreadable", cause: found.cause, version: found.version };
    }
    const { text: theirs, version } = found;
    this.encodingNote.value = found.encodingNote;
    const [base, mine] = [this.draft.base.toString(), this.text.toString()];
    if (!theirs.trim() && base.trim() && mine.trim() && !found.isOurs) {
      return { kind: "blanked", theirs, version };
    }
    const pieces = mine === base ? [theirs] : merge(base, mine, theirs);
    if (conflictsIn(pieces).length > 0) return { kind: "collision", theirs, version };
    this.rebase(theirs, version, joined(pieces), OUTSIDE);
    if (mine !== base && theirs !== base && theirs !== mine) {
      notify(say("documents.merged", { path: this.path }));
    }
    return null;
  }

  /** The same trouble stays the same object, so that a dialog about it keeps its state. */
  private setProblem(problem: SaveProblem | null): void {
    if (JSON.stringify(problem) === JSON.stringify(this.problem.peek())) return;
    this.problem.value = problem;
    this.owner.changed();
  }

  private rebase(base: string, version: string, text: string, origin: unknown): void {
    const changes = changesBetween(this.text.toString(), text);
    const isAlike = base === text && this.text.eq(this.draft.base);
    const toBase = isAlike ? changes : changesBetween(this.draft.base.toString(), base);
    const rebased: Step = { kind: "rebased", changes: toBase, version };
    this.take([rebased, { kind: "edit", changes }], origin);
  }

  private async keep(text: string, reason: Reason): Promise<void> {
    if (text) await call("keep", { path: this.path, text, reason });
  }

  /** The author may type on while it is being kept. */
  private async keepLatest(reason: Reason): Promise<string> {
    let kept: Text;
    do {
      kept = this.text;
      await this.keep(kept.toString(), reason);
    } while (kept !== this.text);
    return kept.toString();
  }

  private async flushHistory(): Promise<void> {
    for (let next = this.unkept[0]; next; next = this.unkept[0]) {
      try {
        await this.keep(next.text.toString(), next.reason);
      } catch (error) {
        if (!(error instanceof ServerError) || error.status === 0) throw error;
        warnOfHistory(error.message);
      }
      this.unkept.shift();
    }
  }
}

const encodingName = (codec: string) => codec.toUpperCase().replace("CP", "Windows-");
