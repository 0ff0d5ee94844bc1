// A button that drops a menu of the editor's actions.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../core/wording";
import { type Action, IS_MAC, perform } from "./actions";
import { view } from "./view";

const KEY_NAMES: Record<string, string> = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageDown: "PgDn",
  PageUp: "PgUp",
};

export function keysOf({ key }: Action): string {
  const parts = key?.split(/-(?!$)/) ?? [];
  return parts.map((part) => KEY_NAMES[part] ?? part.replace(/^.$/, part.toUpperCase())).join("+");
}

interface Props {
  label: string;
  groups: Action[][];
  disabled: boolean;
  class?: string;
}

export function Menu({ label, groups, disabled, class: kind }: Props) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const items = () => [...(list.current?.querySelectorAll("button") ?? [])];
  useLayoutEffect(() => {
    const [menu, box] = [list.current, button.current?.getBoundingClientRect()];
    if (!menu || !box) return;
    menu.style.top = `${box.bottom + 2}px`;
    menu.style.left = `${Math.max(Math.min(box.left, innerWidth - menu.offsetWidth - 4), 0)}px`;
    menu.style.maxHeight = `${innerHeight - box.bottom - 12}px`;
    items()[0]?.focus();
  }, [isOpen]);

  const onKeyDown = (event: KeyboardEvent) => {
    const all = items();
    const at = all.indexOf(document.activeElement as HTMLButtonElement);
    const to = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    const begins = (item: HTMLElement) =>
      event.key.length === 1 && item.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
    const next = to === undefined ? [...all.slice(at + 1), ...all].find(begins) : all.at(to);
    if (event.key === "Escape") button.current?.focus();
    else if (next) next.focus();
    else return;
    event.preventDefault();
  };
  const choose = (action: Action) => {
    view.focus();
    perform(action, view);
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        class={`tt-menu-button ${kind ?? ""}`}
        disabled={disabled}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => (isOpen ? view.focus() : setOpen(true))}
        onKeyDown={(event) => event.key === "ArrowDown" && setOpen(true)}
      >
        {label}
      </button>
      {isOpen && (
        <div
          ref={list}
          class="tt-menu"
          role="menu"
          aria-label={label}
          onKeyDown={onKeyDown}
          onMouseDown={(event) => event.preventDefault()}
          onFocusOut={(event) => setOpen(event.currentTarget.contains(event.relatedTarget as Node))}
        >
          {groups.map((group, index) => [
            index > 0 && <hr key={group} />,
            group.map((action) => <Item key={action} action={action} choose={choose} />),
          ])}
        </div>
      )}
    </>
  );
}

function Item({ action, choose }: { action: Action; choose(action: Action): void }) {
  const role = action.isOn
    ? ({ role: "menuitemcheckbox", "aria-checked": action.isOn.value } as const)
    : ({ role: "menuitem" } as const);
  return (
    <button
      type="button"
      {...role}
      tabIndex={-1}
      onClick={() => choose(action)}
      onMouseMove={(event) => event.currentTarget.focus()}
    >
      {say(`editor.${action.label}`) + (action.asks ? "…" : "")}
      <span aria-hidden="true">{keysOf(action)}</span>
    </button>
  );
}
