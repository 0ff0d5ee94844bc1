// Events as the parts of a printed page.

import { type EventOf, type GameEvent, plainText } from "../runtime/format";
import type { Story } from "../runtime/state";
import { changeInWords, changeNote } from "./changes";
import { ariaHidden, make, screenReaderOnly, set } from "./dom";
import { line } from "./lines";
import { staticMap } from "./map/static-map";
import { rollInWords, rollLine } from "./rolls";
import type { Wording } from "./wording";

const ROW_OF_BOXES = /^[☒☐]+$/;

export class EventRenderer {
  /** Where each text was last set, so that what its mechanics do later can be noted in it. */
  readonly lines = new WeakMap<GameEvent, HTMLElement>();
  private readonly pictures: Map<string, string>;

  constructor(
    readonly story: Story,
    readonly wording: Wording,
  ) {
    this.pictures = new Map(Object.entries(story.bundle.pictures));
  }

  render(event: GameEvent): HTMLElement {
    switch (event.type) {
      case "picked":
        return make("p.picked", screenReaderOnly(`${this.wording.say("picked")} `), event.text);
      case "page":
        return make("h2.page-title", event.title);
      case "enter":
        return this.heading(event);
      case "text": {
        const words = plainText(event.text);
        if (event.style === "instruction" && ROW_OF_BOXES.test(words)) return this.boxes(words);
        const element = line(`p.${event.style}`, event.text);
        this.lines.set(event, element);
        return element;
      }
      case "mechanic":
        return make("span");
      case "picture":
        return this.figure(event);
      case "map":
        return staticMap(event, this.wording);
      case "row":
        return line("p", event.cells.flat());
      case "break":
        return make("hr.break");
      case "end":
        return make(`p.ending.${event.ending}`, this.inWords(event));
      case "roll": {
        const stat = event.variable === undefined ? null : this.story.variable(event.variable);
        return rollLine(event, this.wording, stat?.label);
      }
      case "change":
        return changeNote(this.story.variable(event.variable), event, this.wording);
    }
  }

  /** What a screen reader should be told at once; it reads the text in its own time. */
  inWords(event: GameEvent): string {
    switch (event.type) {
      case "enter": {
        const { number } = this.story.paragraph(event.paragraph);
        return this.wording.say(event.returning ? "back-at" : "paragraph", { number });
      }
      case "roll":
        return rollInWords(event, this.wording);
      case "change":
        return changeInWords(this.story.variable(event.variable), event, this.wording);
      case "end":
        return this.wording.say(event.ending);
      case "text":
        return event.style === "log" ? plainText(event.text) : "";
      case "picked":
      case "mechanic":
      case "page":
      case "row":
      case "picture":
      case "map":
      case "break":
        return "";
    }
  }

  private heading(event: EventOf<"enter">): HTMLElement {
    const { number, title } = this.story.paragraph(event.paragraph);
    const note = event.returning && make("span.continued", this.wording.say("continued"));
    return make(
      "h2.paragraph",
      screenReaderOnly(`${this.inWords(event)} `),
      ariaHidden(make("span.number", String(number))),
      note ? ariaHidden(note) : title && make("span.title", title),
    );
  }

  private boxes(row: string): HTMLElement {
    const counts = { ticked: row.lastIndexOf("☒") + 1, all: row.length };
    const label = this.wording.say("boxes-ticked", counts);
    return make("p.boxes", screenReaderOnly(label), ariaHidden(make("span", row)));
  }

  private figure({ picture, caption }: EventOf<"picture">): HTMLElement {
    const source = this.pictures.get(picture) ?? "";
    const image = set(make("img"), { src: source, alt: caption || this.wording.say("picture") });
    const legend = caption && ariaHidden(make("figcaption", caption));
    return make("figure", make("div.plate", image), legend);
  }
}
