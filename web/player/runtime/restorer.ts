// The states in a checked save, as states of the present edition of the book.

import { type Message, message, present, TurntoError } from "./errors";
import type {
  Paragraph,
  Save,
  SavedBox,
  SavedFrame,
  SavedNow,
  SavedSheet,
  SavedVisit,
  Value,
  Volume,
} from "./format";
import { openingRoutine } from "./machine";
import { blocks, collected, find, shape } from "./places";
import { inDoubt, KEYED, keysOf, type Marks, mentioned, paired, Renames } from "./renames";
import { byKey } from "./saves";
import { type Call, copyState, type Frame, last, newFrame, type State, type Story } from "./state";
import { has, type OpWith, opsWith } from "./traits";
import { field, isTrue, NAME, PARAGRAPH } from "./values";

/** A saved frame, with its keys looked up in the paragraph as it now is. */
class Visit {
  private readonly pairs: Map<string, string>;

  constructor(
    readonly paragraph: Paragraph,
    readonly saved: SavedFrame,
  ) {
    const pairs = KEYED.map((op) => paired(saved.keys?.[op] ?? [], keysOf(paragraph, op)));
    this.pairs = new Map(pairs.flatMap((each) => [...each]));
  }

  key(old: string): string {
    return this.pairs.get(old) ?? old;
  }

  positions(keys: string[], ...ops: OpWith<"keyed">[]): number[] {
    const known = this.paragraph.code.map(
      (each) => has(each, "keyed") && ops.includes(each.op) && each.key,
    );
    return keys.map((key) => known.lastIndexOf(this.key(key))).filter((at) => at >= 0);
  }

  mayRepeat(spent: string[]): boolean {
    return inDoubt(spent, this.saved.keys?.choice ?? [], keysOf(this.paragraph, "choice"));
  }

  /** A frame that has just done that operation. Null if its menus no longer lead there. */
  frameAt(place: number, saved: SavedVisit, renames: Renames, own?: string[]): Frame | null {
    const { paragraph } = this;
    const offers = this.positions(
      saved.menus.map(({ offer }) => offer),
      "offer",
    );
    // Each menu leads into a choice's block. Depth proves nothing: nested choices join outer menus.
    const within = blocks(paragraph.code);
    const leads = [...offers, place].every((at, index) => (within[at] !== null) === index > 0);
    if (!leads || offers.length < saved.menus.length) return null;
    const spent = this.positions(saved.spent, "choice");
    const waiting = (keys: string[], at: number) => {
      const known = this.positions(keys, ...opsWith("option")).filter((each) => each < at);
      const sure = collected(paragraph.code, at).filter((each) => !spent.includes(each));
      return [...new Set([...known, ...sure])].sort((a, b) => a - b);
    };
    return {
      paragraph,
      position: place + 1,
      locals: renames.table(saved.locals),
      waiting: own ? waiting(own, place) : [],
      spent,
      menus: offers.map((offer, index) => ({
        offer,
        waiting: waiting(present(saved.menus[index]).waiting, offer),
      })),
    };
  }
}

export class Restorer {
  readonly renames: Renames;
  readonly notices: Message[] = [];
  readonly top: Visit;
  private readonly visits: Visit[];

  constructor(
    private readonly story: Story,
    marks: Marks,
    readonly save: Save,
  ) {
    this.renames = new Renames(story, marks, save);
    this.visits = save.frames.map((each) => new Visit(this.paragraph(each.paragraph), each));
    this.top = present(last(this.visits));
  }

  notice(phrase: string, values?: Message["values"]): void {
    const notice = message(phrase, values);
    const isNews = this.notices.every((each) => JSON.stringify(each) !== JSON.stringify(notice));
    if (isNews) this.notices.push(notice);
  }

  path(): string[] {
    return this.save.path.flatMap((id) => this.renames.paragraph(id) ?? []);
  }

  /** `fresh` has the start values, for the variables that are newer than the save. */
  onArrival(fresh: State): State {
    const state = this.laidOver(fresh, this.save, !this.save.now);
    return { ...state, frames: this.visits.map((visit) => this.afterDetour(visit)) };
  }

  /** All but the top frame's progress and the calls. */
  now(arrival: State, now: SavedNow): State {
    const { values, starts, boxes, chapters } = this.save;
    const latest = {
      values: { ...values, ...now.values },
      starts: { ...starts, ...now.starts },
      boxes: { ...boxes, ...now.boxes },
      chapters: [...chapters, ...now.chapters],
    };
    const state = { ...this.laidOver(arrival, latest, true), ending: now.ending };
    if (this.top.mayRepeat(now.spent)) {
      this.notice("save-may-repeat", { number: this.top.paragraph.number });
    }
    return state;
  }

  /** Null if the place where the reader stood cannot be found again. */
  topFrame(now: SavedNow): Frame | null {
    const { top } = this;
    if (now.at === null) return this.save.begun === false ? newFrame(top.paragraph) : null;
    const { block } = now.at;
    const place = find(top.paragraph.code, { ...now.at, block: block && top.key(block) });
    return place === undefined ? null : top.frameAt(place, now, this.renames, now.waiting);
  }

  /** Null if the routines that were running have been rewritten. */
  calls(now: SavedNow, book: Volume): Call[] | null {
    const calls: Call[] = [];
    for (const { routine: id, position, locals, into, ...saved } of now.calls ?? []) {
      const routine = id ? this.story.routines.get(id) : openingRoutine(this.story, book);
      if (!routine || shape(routine) !== saved.shape || position >= routine.code.length)
        return null;
      calls.push({
        routine,
        position,
        locals: this.renames.table(locals),
        into: into ?? undefined,
      });
    }
    return now.calls && calls;
  }

  private paragraph(id: string): Paragraph {
    const found = this.renames.paragraph(id);
    if (found !== undefined) return this.story.paragraph(found);
    const reason = message("save-paragraph-gone", { paragraph: this.asSaved(id) });
    throw new TurntoError("SaveError", reason);
  }

  /** How the reader knew a paragraph that is gone. */
  private asSaved(id: string): Message {
    const saved = new Map(Object.entries(this.save.paragraphs ?? {})).get(id);
    return saved
      ? message("save-old-paragraph", { number: saved.number })
      : message("save-some-paragraph");
  }

  /** What is lost deserves a notice only if the reader still had it on saving. */
  private laidOver(base: State, saved: SavedSheet, isFinal: boolean): State {
    const { story, renames } = this;
    const [state, starts, lost] = [copyState(base), new Map(base.starts), this.notices.length];
    for (const [old, value] of byKey(saved.values)) {
      const id = renames.variable(old);
      const isStored = id !== undefined && state.values.has(id);
      if (isStored && (typeof value === "number" || story.variable(id).kind === "memory")) {
        state.values.set(id, renames.value(value));
        const start = field(saved.starts, old);
        if (start !== undefined) starts.set(id, renames.value(start));
        this.checkMentions(value);
      } else if (isTrue(value)) {
        this.nameGone(old);
      }
    }
    const ticks = new Map<string, string[]>();
    for (const [old, boxes] of byKey(saved.boxes)) {
      for (const [id, key] of this.ticks(old, boxes))
        ticks.set(id, [...(ticks.get(id) ?? []), key]);
    }
    if (!isFinal) this.notices.length = lost;
    const chapters = saved.chapters.filter((chapter) => story.chapters.has(chapter));
    return { ...state, starts, ticks, chapters };
  }

  private nameGone(id: string): void {
    const label = field(this.save.labels ?? {}, id);
    if (typeof label === "string") this.notice("save-name-gone", { label });
    else this.notice("save-something-gone");
  }

  private checkMentions(value: Value): void {
    for (const id of [...mentioned(value, NAME)].sort()) {
      if (!this.renames.variable(id)) this.nameGone(id);
    }
    if (![...mentioned(value, PARAGRAPH)].every((id) => this.renames.paragraph(id))) {
      this.notice("save-something-gone");
    }
  }

  private ticks(oldId: string, boxes: SavedBox[]): [string, string][] {
    const ticked = boxes.filter((box) => box.ticked).map(({ key }) => key);
    const id = this.renames.paragraph(oldId);
    if (id === undefined) {
      this.notice("save-ticks-gone", { paragraph: this.asSaved(oldId) });
      return [];
    }
    const { number, boxes: now = [] } = this.story.paragraph(id);
    const old = boxes.map(({ key }) => key);
    const pairs = paired(old, now);
    const found = ticked.flatMap((key) => pairs.get(key) ?? []);
    // A box that is gone may have moved to another paragraph.
    if (found.length < ticked.length || inDoubt(ticked, old, now)) {
      this.notice("save-may-repeat", { number });
    }
    return found.map((key) => [id, key]);
  }

  private afterDetour(visit: Visit): Frame {
    const { saved, paragraph } = visit;
    const { number } = paragraph;
    if (saved.after === null) return newFrame(paragraph);
    const [place] = visit.positions([saved.after], "detour");
    const frame = place === undefined ? null : visit.frameAt(place, saved, this.renames);
    if (!frame) this.notice("save-paragraph-changed", { number });
    else if (visit.mayRepeat(saved.spent)) this.notice("save-may-repeat", { number });
    return frame ?? { ...newFrame(paragraph), spent: visit.positions(saved.spent, "choice") };
  }
}
