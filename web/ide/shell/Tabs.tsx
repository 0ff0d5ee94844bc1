import type { Signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useRef } from "preact/hooks";
import { say } from "../core/wording";

interface Props<Id extends string> {
  label: string;
  panes: Record<Id, ComponentType<{ visible: boolean }>>;
  chosen: Signal<Id>;
  visible: boolean;
  /** Buttons at the end of the row. */
  children?: ComponentChildren;
}

/** A pane is made when it is first shown, and then kept, with whatever was going on in it. */
export function Tabs<Id extends string>({ label, panes, chosen, visible, children }: Props<Id>) {
  const ids = Object.keys(panes) as Id[];
  const current = ids.includes(chosen.value) ? chosen.value : (ids[0] as Id);
  const seen = useRef(new Set<Id>()).current;
  if (visible) seen.add(current);

  function onKeyDown(event: KeyboardEvent): void {
    const at = ids.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % ids.length, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    chosen.value = ids.at(to) as Id;
    document.getElementById(`tab-${chosen.value}`)?.focus();
  }

  return (
    <>
      <div class="tab-row">
        <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {ids.map((id) => (
            <button
              key={id}
              type="button"
              role="tab"
              id={`tab-${id}`}
              aria-selected={id === current}
              aria-controls={`pane-${id}`}
              tabIndex={id === current ? 0 : -1}
              onClick={() => {
                chosen.value = id;
              }}
            >
              {say(`shell.tab-${id}`)}
            </button>
          ))}
        </div>
        {children}
      </div>
      {ids.map((id) => {
        const Pane: ComponentType<{ visible: boolean }> = panes[id];
        return (
          <div
            key={id}
            class="pane"
            role="tabpanel"
            id={`pane-${id}`}
            aria-labelledby={`tab-${id}`}
            hidden={id !== current}
          >
            {seen.has(id) && <Pane visible={visible && id === current} />}
          </div>
        );
      })}
    </>
  );
}
