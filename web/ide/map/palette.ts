// A canvas cannot use the style sheet's variables, so they are read from it.

const NAMES = ["paper", "card", "wash", "ink", "quiet", "accent", "good", "bad", "warn", "link"];
const MAP_NAMES = ["line", "victory", "death", "played", "found"];
const TINTS = 5;

export interface Palette {
  paper: string;
  card: string;
  wash: string;
  ink: string;
  quiet: string;
  accent: string;
  good: string;
  bad: string;
  warn: string;
  link: string;
  line: string;
  victory: string;
  death: string;
  played: string;
  found: string;
  /** For the frames of chapters and books, in turn. */
  tints: string[];
}

export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return Object.fromEntries([
    ...NAMES.map((name) => [name, read(name)]),
    ...MAP_NAMES.map((name) => [name, read(`map-${name}`)]),
    ["tints", Array.from({ length: TINTS }, (_, place) => read(`map-tint-${place}`))],
  ]);
}
