// A dialog that needs the server's answer first. A long book takes a while to read, and what a
// quick writer types meanwhile is meant for the dialog, not for the book.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { notifyError } from "../core/notices";
import { say } from "../core/wording";
import { closeDialog, openDialog, replaceDialog } from "./dialogs";

/** Into the field that has the focus, and the next one after each tab. */
function typeIn(text: string): void {
  const fields = [...document.querySelectorAll<HTMLInputElement>("dialog[open] input")].filter(
    (each) => each.type === "text" && each.offsetParent,
  );
  const first = fields.indexOf(document.activeElement as HTMLInputElement);
  if (!text || first < 0) return;
  for (const [index, part] of text.split("\t").entries()) {
    const field = fields[first + index];
    if (index) field?.select();
    field?.focus();
    if (field && part) document.execCommand("insertText", false, part);
  }
}

function Ready({ early, children }: { early: string; children: VNode }) {
  useLayoutEffect(() => typeIn(early), []);
  return children;
}

export function openWhenReady(title: string, coming: Promise<VNode>, kind?: string): void {
  let early = "";
  const waiting = (
    <Dialog title={title} onClose={closeDialog} class={kind}>
      <input
        class="tt-early"
        aria-label={say("editor.loading")}
        placeholder={say("editor.loading")}
        onInput={({ currentTarget }) => {
          early = currentTarget.value;
        }}
        onKeyDown={(event) => {
          if (event.key !== "Tab" || event.shiftKey || !early) return;
          event.preventDefault();
          document.execCommand("insertText", false, "\t");
        }}
      />
    </Dialog>
  );
  openDialog(waiting);
  coming.then(
    (ready) => replaceDialog(waiting, <Ready early={early}>{ready}</Ready>),
    (error) => {
      replaceDialog(waiting, null);
      notifyError(error);
    },
  );
}
