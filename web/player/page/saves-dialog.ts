// The dialog of save slots, with export and import.

import { button, type Child, fill, make, part, set } from "./dom";
import { download, readSaveFile } from "./save-files";
import { AUTOSAVE, type Entry, KEPT, type SaveStore } from "./save-store";
import type { Session } from "./session";
import type { Wording } from "./wording";

const SLOTS = ["1", "2", "3", "4", "5"];

export class SavesDialog {
  private readonly dialog = part<HTMLDialogElement>("saves");

  constructor(
    private readonly session: Session,
    private readonly store: SaveStore,
    private readonly wording: Wording,
    /** Throws if the save is refused. */
    private readonly load: (save: unknown, close: () => void) => void,
  ) {
    const picker = part<HTMLInputElement>("save-file");
    part("export").addEventListener("click", () => this.export(session.save()));
    part("import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      const file = picker.files?.[0];
      if (file) await this.tryLoading(() => readSaveFile(file));
      // Or picking the same file again would be no change.
      picker.value = "";
    });
  }

  open(): void {
    this.refresh("");
    this.dialog.showModal();
  }

  private refresh(reply: string, focused?: string): void {
    const entries = this.store.entries();
    const others = entries.filter(({ own, slot }) => !own || slot.startsWith(KEPT));
    fill(part("slots"), [
      ...SLOTS.map((slot) => this.row(slot, this.store.own(slot))),
      ...others.map((entry) => this.row(entry.slot, entry)),
    ]);
    part<HTMLButtonElement>("export").disabled = !this.session.play.game;
    this.reply(reply);
    if (focused === undefined) return;
    // The button that was pressed has just been replaced.
    const row = [...part("slots").children].find(
      (each) => each.getAttribute("data-slot") === focused,
    );
    (row?.querySelector("button") ?? part("import")).focus();
  }

  private reply(text: string): void {
    fill(part("saves-reply"), [text]);
  }

  private row(slot: string, entry: Entry | null): HTMLElement {
    const { wording } = this;
    const kind = slot === AUTOSAVE ? "autosave" : slot.startsWith(KEPT) ? "kept-save" : "slot";
    const name = wording.say(kind, { number: slot });
    const action = (phrase: string, act: () => void, confirm = false): Child =>
      this.action(wording.say(phrase), name, act, confirm);
    const writable = SLOTS.includes(slot) && entry?.own !== false && this.session.play.game;
    const buttons = make(
      "span.buttons",
      entry && action("load", () => this.tryLoading(() => entry.save)),
      writable && action(entry ? "replace" : "save", () => this.save(slot), entry !== null),
      entry && action("to-file", () => this.export(entry.save, entry.text)),
      entry && action("delete", () => this.delete(entry), true),
    );
    const about = make("span.about", make("b", name), " ", make("span", this.describe(entry)));
    return set(make("li", about, buttons), { "data-slot": slot });
  }

  /** What would destroy a save takes a second press. */
  private action(label: string, row: string, act: () => void, confirm: boolean): HTMLElement {
    const name = (text: string) => set(fill(element, [text]), { "aria-label": `${text}: ${row}` });
    const element = button("plain", () => {
      if (!confirm || element.classList.contains("armed")) return act();
      name(`${label}?`).classList.add("armed");
      this.reply(this.wording.say("press-again"));
    });
    element.addEventListener("blur", () => name(label).classList.remove("armed"));
    return name(label);
  }

  private describe(entry: Entry | null): string {
    if (!entry) return this.wording.say("empty-slot");
    const { own, title, number, time } = entry;
    const when = new Date(time).toLocaleString(this.session.bundle.language, {
      day: "numeric",
      month: "short",
      year: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    const parts = [
      !own && this.wording.say("other-edition", { title }),
      number && this.wording.say("paragraph", { number }),
      time && when,
    ];
    return parts.filter(Boolean).join(" · ");
  }

  private save(slot: string): void {
    const { game } = this.session.play;
    const written = this.store.write(slot, { save: game?.save(), number: game?.paragraph.number });
    this.refresh(this.wording.say(written ? "saved" : this.store.failure, { number: slot }), slot);
  }

  private delete(entry: Entry): void {
    this.store.remove(entry);
    this.refresh(this.wording.say("deleted"), entry.slot);
  }

  /** A save too damaged to parse is handed over as it is, for whoever can mend it. */
  private export(save: unknown, damaged = ""): void {
    download(this.session.bundle.id, save ? `${JSON.stringify(save, null, 2)}\n` : damaged);
  }

  private async tryLoading(read: () => unknown): Promise<void> {
    try {
      this.load(await read(), () => this.dialog.close());
    } catch (error) {
      this.reply(this.wording.explain(error));
    }
  }
}
