// The dialog that the editor has open, if any.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { view } from "./view";

export const dialog = signal<VNode | null>(null);

/** The focus is in the text first, so that it comes back there. */
export function openDialog(next: VNode): void {
  view.focus();
  dialog.value = next;
}

export function closeDialog(): void {
  dialog.value = null;
}

/** Unless the writer has closed it meanwhile. */
export function replaceDialog(old: VNode, next: VNode | null): void {
  if (dialog.peek() === old) dialog.value = next;
}
