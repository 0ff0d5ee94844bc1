// The keys that work anywhere in the window. They go by the key's place, so any layout will do.

import { type SidePane, showReview, showsSide, sidePane, toolRoom } from "../core/navigation";
import { showsProblems } from "../lists/Problems";
import { showsHelp } from "./Help";

const STOPS = [
  '.side [role="tab"][aria-selected="true"]',
  "#pane-editor .cm-content",
  "#problems-toggle",
  '.tool-side [role="tab"][aria-selected="true"]',
];

/** As soon as the pane is drawn, and before the next key, which must not land in the book. */
function focus(selector: string): void {
  const attempt = () => {
    const target = document.querySelector<HTMLElement>(selector);
    target?.focus();
    if (target instanceof HTMLInputElement) target.select();
    return target === document.activeElement;
  };
  queueMicrotask(() => attempt() || requestAnimationFrame(attempt));
}

function leaveFullTool(): void {
  if (toolRoom.peek() === "all") toolRoom.value = "beside";
}

function showSide(pane: SidePane, field: string): void {
  leaveFullTool();
  showsSide.value = true;
  sidePane.value = pane;
  focus(field);
}

function nextPane(step: number): void {
  const stops = STOPS.map((each) => document.querySelector<HTMLElement>(each));
  const shown = stops.filter((each) => each?.offsetParent);
  const holds = (stop: HTMLElement | null) =>
    stop?.closest(".side, #pane-editor, #problems, .tool-side")?.contains(document.activeElement);
  shown.at((shown.findIndex(holds) + step) % shown.length)?.focus();
}

const KEYS: Record<string, () => void> = {
  "Mod-KeyP": () => showSide("paragraphs", "#paragraph-filter"),
  "Mod-Shift-KeyF": () => showSide("search", "#search-words"),
  "Mod-Shift-KeyM": () => {
    leaveFullTool();
    showsProblems.value = true;
    focus("#problems .problem");
  },
  "Mod-Shift-KeyE": showReview,
  F1: () => {
    showsHelp.value = true;
  },
  F6: () => nextPane(1),
  "Shift-F6": () => nextPane(-1),
};

function handleKey(event: KeyboardEvent): void {
  const held = [
    (event.ctrlKey || event.metaKey) && "Mod",
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  const action = KEYS[[...held.filter(Boolean), event.code].join("-")];
  if (!action || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** Keys pressed in a frame, such as the player's, do not reach the window by themselves. */
export function listenToKeys(): void {
  addEventListener("keydown", handleKey, true);
  document.addEventListener(
    "load",
    ({ target }) => {
      if (target instanceof HTMLIFrameElement) {
        target.contentDocument?.defaultView?.addEventListener("keydown", handleKey, true);
      }
    },
    true,
  );
}
