// The dialog of unnumbered pages: those that the reader has opened, and the rules.

import { Dice } from "../runtime/dice";
import { present } from "../runtime/errors";
import type { Page } from "../runtime/format";
import { Machine } from "../runtime/machine";
import { newFrame, newState } from "../runtime/state";
import { button, fill, make, part, set } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { layOut } from "./layout";
import type { Session } from "./session";

export class PagesDialog {
  constructor(
    private readonly session: Session,
    private readonly renderer: EventRenderer,
  ) {}

  get pages(): Page[] {
    const { story, play, bundle } = this.session;
    const opened = play.game?.machine.state.chapters ?? [];
    return [...opened.flatMap((id) => story.pagesOf(id)), ...(bundle.manual ?? [])];
  }

  open(): void {
    const body = fill(part("pages-body"), []);
    layOut(body, this.machine.read(this.pages), this.renderer);
    if (this.session.bundle.manual?.length) body.prepend(this.contents(body));
    part<HTMLDialogElement>("pages").showModal();
    body.focus();
  }

  /** The rules can be read before any game has begun. */
  private get machine(): Machine {
    const { story, play, bundle } = this.session;
    const frames = [newFrame(present(bundle.paragraphs[0]))];
    return play.game?.machine ?? new Machine(story, { ...newState(), frames }, new Dice(0));
  }

  private contents(body: HTMLElement): HTMLElement | string {
    const entries = [...body.querySelectorAll<HTMLElement>(".page-title")].map((title) => {
      const reach = () => {
        set(title, { tabindex: "-1" }).focus({ preventScroll: true });
        body.scrollTop = title.offsetTop;
      };
      return make("li", button("plain", reach, title.textContent));
    });
    const label = this.renderer.wording.say("contents");
    return entries.length > 1 ? set(make("ul.buttons", ...entries), { "aria-label": label }) : "";
  }
}
