// Where the author is, and how one pane sends them to another.

import { computed, signal } from "@preact/signals";
import { overview, type Paragraph, type Place, paragraphsByKey } from "./book";
import { mapPlace } from "./place-mapping";
import { preference } from "./preferences";
import { bookId } from "./server";

export type SidePane = "paragraphs" | "files" | "search";
export type ToolPane = "play" | "map" | "print" | "names" | "review" | "tools";

export interface Cursor {
  path: string;
  line: number;
  column: number;
}

export interface Walkthrough {
  choose: string[];
  dice: number[];
  /** In a series, the folder of the book that it begins in. */
  book?: string | null;
}

export type PlayRequest = { from: string } | { walkthrough: Walkthrough };

export const sidePane = preference<SidePane>("side-pane", "paragraphs");
export const toolPane = preference<ToolPane>("tool-pane", "play");
export const showsSide = preference("shows-side", innerWidth >= 1000);
/** How much of the window the tool pane has. */
export const toolRoom = preference<"none" | "beside" | "all">("tool-room", "beside");

/** The file in the editor, or "" for none. */
export const openPath = preference(`open.${bookId}`, "");
/** Written by the editor. */
export const cursor = signal<Cursor | null>(null);
/** The editor selects each new one, scrolls to it and, if `focus`, takes the focus. */
export const revealed = signal<{ place: Place; focus: boolean } | null>(null);

/** The keys of the paragraphs entered in the current play, in order. */
export const playedPath = signal<readonly string[]>([]);
/** The play pane obeys each new one. */
export const playRequest = signal<PlayRequest | null>(null);
/** The Review pane takes the focus at each new one, and goes to the question at its place. */
export const reviewRequest = signal<{ place?: Place } | null>(null);

export function paragraphAt(path: string, line: number): Paragraph | undefined {
  return overview.value.paragraphs.find(
    ({ place, lastLine }) => place.path === path && place.line <= line && line <= lastLine,
  );
}

export const currentParagraph = computed(() => {
  const at = cursor.value;
  return at ? paragraphAt(at.path, at.line) : undefined;
});

export function reveal(place: Place, focus = true): void {
  if (focus && toolRoom.peek() === "all") toolRoom.value = "beside";
  openPath.value = place.path;
  revealed.value = { place: mapPlace(place), focus };
}

/** The editor takes a point in a heading for the paragraph's text. */
export function revealParagraph(key: string, focus = true): void {
  const place = paragraphsByKey.peek().get(key)?.place;
  if (place) reveal({ ...place, start: place.end }, focus);
}

export function showTool(pane: ToolPane): void {
  toolPane.value = pane;
  if (toolRoom.peek() === "none") toolRoom.value = "beside";
}

export function showReview(place?: Place): void {
  showTool("review");
  reviewRequest.value = { place };
}

export function playFrom(key: string): void {
  showTool("play");
  playRequest.value = { from: key };
}

export function playWalkthrough(walkthrough: Walkthrough): void {
  showTool("play");
  playRequest.value = { walkthrough };
}
