// A field that suggests from a list, and also takes what is not on it.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fold } from "../../core/case-fold";

const MOST_SHOWN = 40;

export interface Option {
  name: string;
  detail: string;
}

interface Props {
  label: string;
  value: string;
  options: readonly Option[];
  placeholder?: string;
  note?: string;
  onChange(value: string): void;
}

/** As names are compared, once a writer's spaces have become underscores. */
export function keyOf(typed: string): string {
  return fold(typed.trim()).replace(/\s+/g, "_");
}

function matching(options: readonly Option[], typed: string): Option[] {
  const key = keyOf(typed);
  const ranks: Option[][] = [[], [], []];
  for (const each of options) {
    const at = fold(each.name).indexOf(key);
    if (at >= 0 || keyOf(each.detail).includes(key)) ranks[at < 0 ? 2 : Math.sign(at)]?.push(each);
  }
  return ranks.flat().slice(0, MOST_SHOWN);
}

export function Picker({ label, value, options, placeholder, note, onChange }: Props) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const matches = isOpen ? matching(options, value) : [];
  // A list that only repeats the field would just cover what is under it.
  const found = matches.length === 1 && matches[0]?.name === value ? [] : matches;
  useLayoutEffect(() => {
    const box = input.current?.getBoundingClientRect();
    if (!list.current || !box) return;
    const room = Math.min(innerHeight - box.bottom - 12, 220);
    list.current.style.cssText = `top: ${box.bottom + 2}px; left: ${box.left}px; width: ${Math.max(box.width, 280)}px; max-height: ${room}px`;
    list.current.children[active]?.scrollIntoView({ block: "nearest" });
  });

  const change = (next: string, staysOpen: boolean) => {
    onChange(next);
    setOpen(staysOpen);
    setActive(-1);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const chosen = found[active];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = active + (event.key === "ArrowDown" ? 1 : -1);
      setOpen(true);
      setActive(isOpen ? Math.max(Math.min(next, found.length - 1), -1) : 0);
    } else if (event.key === "Enter" && chosen) change(chosen.name, false);
    else if (event.key === "Escape" && found.length) setOpen(false);
    else return;
    event.preventDefault();
  };
  return (
    <div class="tt-field">
      <label for={id}>{label}</label>
      <input
        ref={input}
        id={id}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={found.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={found[active] && `${id}-${active}`}
        autocomplete="off"
        spellcheck={false}
        value={value}
        placeholder={placeholder}
        onInput={(event) => change(event.currentTarget.value, true)}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {found.length > 0 && (
        <div
          ref={list}
          id={`${id}-list`}
          class="tt-options"
          role="listbox"
          tabIndex={-1}
          aria-label={label}
          onMouseDown={(event) => event.preventDefault()}
        >
          {found.map(({ name, detail }, index) => (
            <button
              key={name}
              id={`${id}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => change(name, false)}
            >
              {name} <span class="quiet">{detail}</span>
            </button>
          ))}
        </div>
      )}
      {note && <small>{note}</small>}
    </div>
  );
}
