// Puts the printed text into the frame, and does for the browser what WeasyPrint does for the PDF.

import type { Place } from "../core/book";
import { address } from "../core/server";

export interface Preview {
  /** None for an unnumbered page. */
  name: string | null;
  /** The first and last in its file. */
  lines: [number, number];
  /** A whole book that has only this paragraph, from the PDF's own templates. */
  source: string;
  styles: string[];
  /** Where each word may be broken. */
  hyphens: Record<string, number[]>;
  /** The paragraph's key for each link's number. */
  leadsTo: Record<string, string>;
  theme: string;
  typeSize: number;
  /** This and the next are in millimetres. */
  columnWidth: number;
  textWidth: number;
  isWhole: boolean;
  errors: { place: Place; text: string }[];
  templateFault: string | null;
}

const MARGIN_MM = 9;
const SCREEN_DPI = 96;
const ASSET = /turnto-asset:([0-9a-f]+)/g;
const WORD = /\p{L}+(?:’\p{L}+)*/gu;
const SOFT_HYPHEN = "\u00ad";
const USUAL_HYPHEN_LIMITS = [5, 2, 2];

const LEAVES = `
html { overflow: hidden; background: none !important; text-rendering: geometricPrecision; }
body { width: max-content; padding: 3mm 2mm !important; }
.turnto-leaf { width: fit-content; margin: 0 auto; padding: ${MARGIN_MM}mm; background: white; box-shadow: 0 1px 7px #0004; }
.turnto-leaf + .turnto-leaf { margin-top: 5mm; }
.turnto-leaf > section { margin-bottom: 0; }
.turnto-leaf a[href] { border-radius: 2px; background: #24527a17; box-shadow: 0 0 0 1.5px #24527a17; }
.turnto-leaf a[href]:is(:hover, :focus-visible) { color: #24527a; outline: 1px solid; outline-offset: 1px; }
.unprintable { margin: 0.3em 0; padding: 0.1em 0.4em; background: #fbe9e7; color: #8c1d18; font: 0.82em / 1.5 monospace; text-indent: 0; }
`;

/** The frame is changed in one go, and its styles only if they differ, so that nothing flickers. */
export function setInFrame(page: Document, preview: Preview): void {
  const parsed = page.createElement("template");
  parsed.innerHTML = preview.source;
  const printed = parsed.content;
  const ours = [...printed.querySelectorAll("style")].map((each) => each.textContent ?? "");
  for (const each of printed.querySelectorAll("meta, link, style, script, iframe")) each.remove();
  const [fonts = "", ...own] = preview.styles;
  setStyles(page, [fonts, [...ours, ...own, LEAVES].join("\n")]);
  page.documentElement.lang = /<html lang="(\w+)"/.exec(preview.source)?.[1] ?? "";

  const sections = printed.querySelectorAll<HTMLElement>("section[id^=s], section[data-plate-of]");
  page.body.replaceChildren(...[...sections].map((each) => pageOf(page, each, preview)));
  for (const block of page.body.querySelectorAll<HTMLElement>("p")) hyphenate(block, preview);
}

/** The key of the paragraph that a link in the frame leads to. */
export function destination(link: Element, preview: Preview): string | undefined {
  return preview.leadsTo[link.getAttribute("href")?.replace("#p", "") ?? ""];
}

function served(text: string): string {
  return text.replace(ASSET, (_, name: string) => address("print-asset", { name }));
}

function setStyles(page: Document, styles: string[]): void {
  const elements = page.head.querySelectorAll("style");
  styles.map(served).forEach((css, at) => {
    const element = elements[at] ?? page.head.appendChild(page.createElement("style"));
    if (element.textContent !== css) element.textContent = css;
  });
}

function pageOf(page: Document, section: HTMLElement, preview: Preview): HTMLElement {
  const isColumn = section.matches(".column") && !section.querySelector(".map");
  section.style.width = `${isColumn ? preview.columnWidth : preview.textWidth}mm`;
  // These are the PDF's bookmarks, which a browser would show as tips.
  for (const each of [section, ...section.querySelectorAll("h3")]) each.removeAttribute("title");
  for (const link of section.querySelectorAll("a")) {
    if (!destination(link, preview)) link.removeAttribute("href");
  }
  for (const picture of section.querySelectorAll("img")) place(picture);
  const leaf = page.createElement("div");
  leaf.className = "turnto-leaf";
  leaf.append(section);
  return leaf;
}

/** Browsers lack `image-resolution`, but take a density. */
function place(picture: HTMLImageElement): void {
  const dpi = /image-resolution: (\d+)dpi/.exec(picture.getAttribute("style") ?? "")?.[1];
  const source = served(picture.getAttribute("src") ?? "");
  picture.removeAttribute("src");
  picture.decoding = "sync";
  picture.srcset = `${source} ${Number(dpi ?? SCREEN_DPI) / SCREEN_DPI}x`;
}

function hyphenate(block: HTMLElement, { hyphens }: Preview): void {
  const style = block.ownerDocument.defaultView?.getComputedStyle(block);
  if (style?.hyphens !== "auto") return;
  const limits = style.getPropertyValue("hyphenate-limit-chars").split(" ").map(Number);
  limits[2] ??= limits[1] ?? 0;
  const [shortest = 0, before = 0, after = 0] = USUAL_HYPHEN_LIMITS.map((x, at) => limits[at] || x);

  function broken(word: string): string {
    const places = word.length >= shortest && Object.hasOwn(hyphens, word) ? hyphens[word] : [];
    const cuts = (places ?? []).filter((at) => at >= before && word.length - at >= after);
    return [0, ...cuts].map((from, at) => word.slice(from, cuts[at])).join(SOFT_HYPHEN);
  }

  block.style.hyphens = "manual";
  const texts = block.ownerDocument.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = text.nodeValue?.replace(WORD, broken) ?? "";
  }
}
