// Playing without a mouse. Each shortcut presses a control that is on the page.

import { part } from "./dom";

const SHORTCUTS = new Map([
  ["u", "undo"],
  ["s", "open-saves"],
  ["p", "open-pages"],
  ["r", "restart"],
  ["t", "theme"],
  ["d", "real-dice"],
]);

const MAP_SHORTCUTS = new Map([
  ["+", "zoom-in"],
  ["=", "zoom-in"],
  ["-", "zoom-out"],
  ["f", "zoom-fit"],
]);

/** At most one of them is on show. */
const FIELDS = ["secret-number", "amount-number", "dice-field"];

/** The key's own Latin letter or digit; on other layouts, the one in its place on a US keyboard. */
export function keyOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase() ?? key;
}

export class Keyboard {
  /** The digits so far of a choice's number, where there are ten or more. */
  private digits = "";

  constructor() {
    document.addEventListener("keydown", (event) => {
      if (this.handle(event)) event.preventDefault();
    });
    document.addEventListener("click", () => {
      this.digits = "";
    });
  }

  private handle(event: KeyboardEvent): boolean {
    if (document.querySelector("dialog[open]") || event.altKey) return false;
    if (event.defaultPrevented) return false;
    const key = keyOf(event);
    const choices = [...part("choices").querySelectorAll("button")];
    const field = FIELDS.map(part).find((each) => each.offsetParent);
    if (event.target === field) {
      if (key === "Escape") (choices[0] ?? this.faces[0] ?? part("undo")).focus();
      return key === "Escape";
    }
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey && this.press("undo");
    if (key === "ArrowDown" || key === "ArrowUp") return this.step(choices, key === "ArrowUp");
    // A held key must not race through the story.
    if (event.repeat) return false;
    if (/^\d$/.test(key)) {
      const isWanted = field && field.id !== "secret-number";
      return isWanted ? this.enter(field, key) : this.pick(choices, key);
    }
    if (key === "Shift") return false;
    this.digits = "";
    if (key === "n") return this.tryFocus(field);
    if (key === "d" && !part("real-dice").offsetParent) return false;
    if (key === "c") return this.toSheet();
    if (key === "m") return this.toMap();
    const control = SHORTCUTS.get(key) ?? (part("map").offsetParent && MAP_SHORTCUTS.get(key));
    return control ? this.press(control) : false;
  }

  private get faces(): HTMLElement[] {
    return part("dice").hidden ? [] : [...part("faces").querySelectorAll("button")];
  }

  /** A digit taps a die's face where one digit is enough, and otherwise goes into the field. */
  private enter(field: HTMLElement, digit: string): boolean {
    const { faces } = this;
    const face = faces.length <= 10 ? faces[(Number(digit) + 9) % 10] : undefined;
    if (face) face.click();
    else field.focus();
    return face !== undefined;
  }

  private press(id: string): boolean {
    part(id).click();
    return true;
  }

  private tryFocus(element: HTMLElement | undefined): boolean {
    element?.focus();
    return element === document.activeElement;
  }

  /** On a narrow screen it is folded away behind a button. */
  private toSheet(): boolean {
    const toggle = part("sheet-toggle");
    return toggle.offsetParent ? this.press(toggle.id) : this.tryFocus(part("sheet-body"));
  }

  /** Beside the prose on a narrow screen, it too is folded away. */
  private toMap(): boolean {
    if (part("to-map").offsetParent) return this.press("to-map");
    const toggle = part("board-toggle");
    if (toggle.offsetParent) this.press(toggle.id);
    return this.tryFocus(part("map").offsetParent ? part("map") : toggle);
  }

  /** Outside the list, arrows scroll as usual. */
  private step(choices: HTMLElement[], back: boolean): boolean {
    this.digits = "";
    const index = choices.indexOf(document.activeElement as HTMLElement);
    return index >= 0 && this.tryFocus(choices[index + (back ? -1 : 1)]);
  }

  /** A number that could go on, as 1 could to 12, waits for its next digit or for Enter. */
  private pick(choices: HTMLElement[], digit: string): boolean {
    const longer = Number(this.digits + digit);
    const number = longer <= choices.length ? longer : Number(digit);
    const choice = choices[number - 1];
    const waits = choice !== undefined && number * 10 <= choices.length;
    this.digits = waits ? String(number) : "";
    if (waits) choice.focus();
    else choice?.click();
    return choice !== undefined;
  }
}
