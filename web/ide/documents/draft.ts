// One file's text in this tab, beside what is known of the disk, and the steps that change them.

import { ChangeSet, Text } from "@codemirror/state";

/** Names one save, so that the server can say later whether it got through. */
export interface SaveId {
  writer: string;
  serial: number;
}

export interface Draft<Form = Text> {
  path: string;
  text: Form;
  /** What the disk held at `version`, and `text` grew from. */
  base: Form;
  version: string;
  /** A save that has had no answer. */
  sent: (SaveId & { text: Form }) | null;
}

/** As JSON, each is no larger than what it changes. */
export type Step =
  | { kind: "edit"; changes: ChangeSet }
  | { kind: "sent"; receipt: SaveId }
  | { kind: "saved"; version: string }
  | { kind: "rebased"; changes: ChangeSet; version: string }
  | { kind: "moved"; path: string };

export const textOf = (text: string): Text => Text.of(text.split("\n"));

export function after(draft: Draft, step: Step): Draft {
  switch (step.kind) {
    case "edit":
      return { ...draft, text: step.changes.apply(draft.text) };
    case "sent":
      return { ...draft, sent: { ...step.receipt, text: draft.text } };
    case "saved":
      return { ...draft, base: draft.sent?.text ?? draft.base, version: step.version, sent: null };
    case "rebased":
      return { ...draft, base: step.changes.apply(draft.base), version: step.version, sent: null };
    case "moved":
      return { ...draft, path: step.path };
  }
}

/** After a save with no answer, even the old text may have to be saved again. */
export const isUnsaved = ({ text, base, sent }: Draft): boolean => sent !== null || !text.eq(base);

export function converted<From, To>(draft: Draft<From>, convert: (text: From) => To): Draft<To> {
  const base = convert(draft.base);
  const once = (text: From) => (text === draft.base ? base : convert(text));
  const sent = draft.sent && { ...draft.sent, text: once(draft.sent.text) };
  return { ...draft, base, text: once(draft.text), sent };
}

export const parseSteps = (json: string): { first: number; steps: Step[] } =>
  JSON.parse(json, (key, value) => (key === "changes" ? ChangeSet.fromJSON(value) : value));
