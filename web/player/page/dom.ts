// Building the page. Strings only ever become text nodes, so an author's text stays text.

export type Child = Node | string | null | undefined | false;

/** `make("p.note.wide", …)` is a `p` of the classes `note` and `wide`. */
export function make(selector: string, ...children: Child[]): HTMLElement {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return fill(element, children);
}

export function fill<T extends Element>(element: T, children: Child[]): T {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
  return element;
}

export function set<T extends Element>(element: T, attributes: Record<string, string>): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function button(selector: string, action: () => void, ...children: Child[]): HTMLElement {
  const element = set(make(`button.${selector}`, ...children), { type: "button" });
  element.addEventListener("click", action);
  return element;
}

/** Seen, but not read aloud. */
export function ariaHidden(element: HTMLElement): HTMLElement {
  return set(element, { "aria-hidden": "true" });
}

/** Read aloud, but not seen. */
export function screenReaderOnly(text: string): HTMLElement {
  return make("span.spoken", text);
}

/** A part of skeleton.html. */
export function part<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element as T;
}

/** With a true minus sign. */
export function numeral(value: number): string {
  return String(value).replace("-", "−");
}
