// The character sheet. Nothing is named until the reader has it.

import { TurntoError } from "../runtime/errors";
import type { Kind, Variable } from "../runtime/format";
import type { Game } from "../runtime/game";
import { ariaHidden, type Child, fill, make, numeral, part, screenReaderOnly } from "./dom";
import type { EventRenderer } from "./event-renderer";
import { layOut } from "./layout";
import type { Turn } from "./session";
import type { Wording } from "./wording";

/** Null where there is none, or where working it out would roll dice or fail. */
function maximum(game: Game, { max }: Variable): number | null {
  if (max === undefined || JSON.stringify(max).includes('["dice",')) return null;
  try {
    const value = game.machine.value(max);
    return typeof value === "number" ? value : null;
  } catch (error) {
    if (error instanceof TurntoError) return null;
    throw error;
  }
}

const ATTRIBUTE = "#attribute";

/** As they now are. Rules may have changed one, or given the item a bonus to a stat. */
function attributesOf(game: Game, { id, attributes = {} }: Variable): [string, unknown][] {
  const { routines = [], variables } = game.bundle;
  if (!routines.some((each) => each.id === ATTRIBUTE)) return Object.entries(attributes);
  const own = Object.keys(attributes);
  const stats = variables.filter((each) => each.kind === "stat").map((each) => each.id);
  return [...new Set([...own, ...stats])].flatMap((key): [string, unknown][] => {
    const value = game.machine.value(["call", ATTRIBUTE, ["name", id], ["text", key]]);
    return value || own.includes(key) ? [[key, value]] : [];
  });
}

export class Sheet {
  private changed = new Set<string>();
  private readonly wording: Wording;

  constructor(private readonly renderer: EventRenderer) {
    this.wording = renderer.wording;
  }

  show(game: Game | null, turn: Turn): void {
    const changes = turn.flatMap((event) => (event.type === "change" ? [event.variable] : []));
    this.changed = new Set(changes);
    // There are no start values in a book with no sheet, or while they are being rolled.
    part("sheet").hidden = !game?.machine.state.starts.size;
    try {
      if (game) this.draw(game);
    } catch (error) {
      fill(part("sheet-body"), [make("p.empty", this.wording.explain(error))]);
      fill(part("sheet-brief"), []);
    }
  }

  private draw(game: Game): void {
    const listed = (kind: Kind) => game.sheet(kind).filter(([{ section }]) => !section);
    const held = (kind: Kind) => listed(kind).filter(([, value]) => value > 0);
    const stats = game.sheet("stat");
    const words = [
      ...held("codeword").map(([each]) => this.line(each, each.label)),
      ...held("counter").map(([each, count]) => this.line(each, `${each.label} (${count})`)),
    ];
    const { lang } = document.documentElement;
    words.sort((a, b) => (a.textContent ?? "").localeCompare(b.textContent ?? "", lang));
    const sections = [
      this.section(
        "stats",
        listed("stat").map(([each, value]) => this.stat(each, value, maximum(game, each))),
      ),
      ...this.titledSections(game),
      this.section(
        "items",
        held("item").map(([each, count]) => this.item(game, each, count)),
      ),
      this.section(
        "flags",
        held("flag").map(([each]) => this.line(each, each.label)),
      ),
      this.section("codewords", words),
      ...game.sections().map(([title, events]) => {
        const section = make("section.of-rules", make("h3", title));
        return events.length > 0 && layOut(section, events, this.renderer);
      }),
    ].filter(Boolean);
    const empty = make("p.empty", this.wording.say("sheet-empty"));
    fill(part("sheet-body"), sections.length ? sections : [empty]);
    // Room is short there, so a stat that is only another's maximum gives way.
    const limits = stats.map(([{ max }]) => Array.isArray(max) && max[0] === "get" && max[1]);
    const brief = stats
      .filter(([{ id }]) => !limits.includes(id))
      .map(([each, value]) => make("span", `${each.label} `, make("b", numeral(value))));
    fill(part("sheet-brief"), brief);
  }

  private section(name: string, lines: HTMLElement[]): Child {
    const heading = make(name === "stats" ? "h3.spoken" : "h3", this.wording.say(name));
    return lines.length > 0 && make(`section.${name}`, heading, make("ul", ...lines));
  }

  /** The variables that name their own section, in the order declared. */
  private titledSections(game: Game): HTMLElement[] {
    const sections = new Map<string, HTMLElement[]>();
    for (const each of game.bundle.variables) {
      const { section, kind, hidden } = each;
      if (!section || hidden || kind === "memory") continue;
      const value = game.score(each);
      const lines = sections.get(section) ?? [];
      sections.set(section, lines);
      if (kind === "stat") lines.push(this.stat(each, value, maximum(game, each)));
      else if (value > 0) lines.push(this.item(game, each, value));
    }
    return [...sections]
      .filter(([, lines]) => lines.length)
      .map(([title, lines]) => make("section.titled", make("h3", title), make("ul", ...lines)));
  }

  private line({ id }: Variable, ...children: Child[]): HTMLElement {
    return make(this.changed.has(id) ? "li.changed" : "li", ...children);
  }

  private stat(variable: Variable, value: number, max: number | null): HTMLElement {
    const limit =
      max !== null &&
      make(
        "span.limit",
        ariaHidden(make("span", " /")),
        screenReaderOnly(` ${this.wording.say("out-of")}`),
        ` ${numeral(max)}`,
      );
    const score = make("span.score", make("b", numeral(value)), limit);
    const line = this.line(variable, make("span.label", `${variable.label} `), score);
    line.classList.add("scored");
    return line;
  }

  private item(game: Game, variable: Variable, count: number): HTMLElement {
    const { variables, bundle } = this.renderer.story;
    // A rules file's keys are not in the book's language, but a stat's label is.
    const label = (key: string) =>
      variables.get(key)?.label ?? (bundle.routines?.length ? "" : key);
    const attributes = attributesOf(game, variable)
      .filter(([key, value]) => label(key) && typeof value === "number")
      .map(([key, value]) => `${label(key)}\u00a0${numeral(Number(value))}`)
      .join(", ");
    return this.line(
      variable,
      variable.label,
      count > 1 && make("b.count", ` × ${count}`),
      attributes && make("span.attributes", ` (${attributes})`),
    );
  }
}
