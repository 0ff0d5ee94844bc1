import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { say } from "./wording";

interface Props {
  title: string;
  /** Escape and the cross call it. The caller closes the dialog by no longer rendering it. */
  onClose(): void;
  class?: string;
  children: ComponentChildren;
}

/** Modal. The focus goes to a child with `autofocus`, or else to the first field, and comes back. */
export function Dialog({ title, onClose, class: kind, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    const first = (selector: string) => shown?.querySelector<HTMLElement>(selector);
    const field = first('input:not([type="radio"]), select, textarea') ?? first("input");
    (first("[autofocus]") ?? field)?.focus();
    return () => shown?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`dialog ${kind ?? ""}`}
      aria-labelledby={heading}
      onCancel={(event) => {
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <button type="button" class="icon" aria-label={say("shell.close")} onClick={onClose}>
          ×
        </button>
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
