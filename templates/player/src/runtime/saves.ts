// A state by its names, so that it outlives edits to the book. docs/bundle.md has the format.

import { type Message, message } from "./errors";
import {
  type Operation,
  type Paragraph,
  SAVE_FORMAT,
  SAVE_VERSION,
  type SavedBox,
  type SavedFrame,
  type SavedState,
} from "./format";
import { type Frame, isTicked, type Menu, newFrame, type State, type Story } from "./state";
import { isTrue } from "./values";

// Objects are made by `fromEntries` and read by `entries`, which take "__proto__" as any other key.

export function stateToSave(story: Story, state: State): SavedState {
  const boxes = (id: string) =>
    (story.paragraph(id).boxes ?? []).map((key) => ({ key, ticked: isTicked(state, id, key) }));
  return {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    book: { id: story.bundle.id, title: story.bundle.title },
    values: Object.fromEntries(state.values),
    starts: Object.fromEntries(state.starts),
    boxes: Object.fromEntries([...state.ticks.keys()].sort().map((id) => [id, boxes(id)])),
    chapters: [...state.chapters],
    frames: state.frames.map(frameToSave),
  };
}

function keyOf(operation: Operation | undefined): string {
  return operation && "key" in operation ? operation.key : "";
}

function frameToSave({ paragraph, position, locals, spent, menus }: Frame): SavedFrame {
  const key = (at: number) => keyOf(paragraph.code[at]);
  return {
    paragraph: paragraph.id,
    after: position ? key(position - 1) : null,
    locals: Object.fromEntries(locals),
    spent: spent.map(key),
    menus: menus.map(({ offer, waiting }) => ({ offer: key(offer), waiting: waiting.map(key) })),
  };
}

/** Lay a checked save over a fresh state, and say what no longer fits the book. */
export function restoreState(story: Story, save: SavedState, state: State): Message[] {
  const notices: Message[] = [];
  const savedStarts = new Map(Object.entries(save.starts));
  const starts = new Map(state.starts);
  for (const [name, value] of Object.entries(save.values)) {
    const fits = typeof value === "number" || story.variables.get(name)?.kind === "memory";
    if (fits && state.values.has(name)) {
      state.values.set(name, value);
      const start = savedStarts.get(name);
      if (start !== undefined) starts.set(name, start);
    } else if (isTrue(value)) {
      notices.push(message("save-name-gone", { name }));
    }
  }
  state.starts = starts;
  state.frames = [];
  const ticks = new Map<string, string[]>();
  for (const [id, boxes] of Object.entries(save.boxes)) {
    const ticked = tickedBoxes(boxes, story.paragraphs.get(id)?.boxes ?? []);
    if (ticked.length) ticks.set(id, ticked);
  }
  state.ticks = ticks;
  state.chapters = save.chapters.filter((chapter) => story.chapters.has(chapter));
  for (const saved of save.frames) {
    const paragraph = story.paragraph(saved.paragraph);
    const frame = restoreFrame(paragraph, saved);
    if (!frame) notices.push(message("save-paragraph-changed", { paragraph: paragraph.name }));
    state.frames.push(frame ?? newFrame(paragraph));
  }
  return notices;
}

/** A box is found by its key; reworded boxes are paired in order, if as many came as went. */
function tickedBoxes(saved: SavedBox[], keys: string[]): string[] {
  const ticked = new Map(saved.map((box) => [box.key, box.ticked]));
  const gone = saved.filter((box) => !keys.includes(box.key));
  const fresh = keys.filter((key) => !ticked.has(key));
  if (gone.length === fresh.length) {
    for (const [index, key] of fresh.entries()) ticked.set(key, gone[index]?.ticked ?? false);
  }
  return keys.filter((key) => ticked.get(key));
}

/** Null if the place after its detour cannot be found again. */
function restoreFrame(paragraph: Paragraph, saved: SavedFrame): Frame | null {
  if (saved.after === null) return newFrame(paragraph);
  const { code } = paragraph;
  const find = (keys: string[], ...kinds: Operation["op"][]) =>
    code.flatMap((each, at) => (kinds.includes(each.op) && keys.includes(keyOf(each)) ? [at] : []));

  const [detour] = find([saved.after], "detour");
  if (detour === undefined) return null;
  const menus: Menu[] = [];
  for (const menu of saved.menus) {
    const [offer] = find([menu.offer], "offer");
    if (offer === undefined) return null;
    menus.push({ offer, waiting: find(menu.waiting, "choice", "secret") });
  }
  // Each menu leads into a choice's block. Depth proves nothing: nested choices join outer menus.
  const withinChoice = (place: number) =>
    code.slice(0, place).some((each) => each.op === "choice" && each.next > place);
  const places = [...menus.map((menu) => menu.offer), detour];
  if (places.some((place, index) => withinChoice(place) !== index > 0)) return null;
  const locals = new Map(Object.entries(saved.locals));
  const spent = find(saved.spent, "choice");
  return { paragraph, position: detour + 1, locals, waiting: [], spent, menus };
}
