// What a form would write, and what `check` would then say.

import { useEffect, useState } from "preact/hooks";
import type { Edit } from "../../core/book";
import { say } from "../../core/wording";
import { ask } from "../../documents/ask";
import { sortLine } from "../lines";
import { rangeOf, view } from "../view";

const PAUSE_BEFORE_PREVIEW_MS = 80;
const PAUSE_BEFORE_CHECK_MS = 400;

export interface Insertion {
  /** Why there are no edits yet. */
  wanted: string | null;
  /** The first is what was asked for. */
  edits: Edit[];
  /** The part of the first edit's text that goes before the cursor. */
  beforeCaret?: string;
  scores: string[];
}

interface Finding {
  severity: string;
  message: string;
}

export function usePreview(question: object): [Insertion | undefined, Finding[]] {
  const [insertion, setInsertion] = useState<Insertion>();
  const [findings, setFindings] = useState<Finding[]>([]);
  useEffect(() => {
    const calling = new AbortController();
    let timer: number;
    const after = (pause: number, work: () => Promise<void>) => {
      const fail = ({ message }: Error) =>
        calling.signal.aborted || setInsertion({ wanted: message, edits: [], scores: [] });
      timer = setTimeout(() => work().catch(fail), pause);
    };
    after(PAUSE_BEFORE_PREVIEW_MS, async () => {
      const found = await ask<Insertion>("insertion", question, calling.signal);
      setInsertion(found);
      if (found.wanted) return setFindings([]);
      after(PAUSE_BEFORE_CHECK_MS, async () =>
        setFindings(await ask("insertion-findings", question, calling.signal)),
      );
    });
    return () => {
      clearTimeout(timer);
      calling.abort();
    };
  }, [JSON.stringify(question)]);
  return [insertion, findings];
}

function Lines({ text }: { text: string }) {
  const lines = text.split("\n").filter((line) => line.trim());
  return (
    <pre>
      {lines.map((line) => (
        <span key={line} class={`tt-shown-${sortLine(line).kind}`}>
          {line}
        </span>
      ))}
    </pre>
  );
}

interface Props {
  path: string;
  insertion?: Insertion;
  findings: Finding[];
  /** The writer has tried to send the form. */
  isUrgent: boolean;
}

export function Preview({ path, insertion, findings, isUrgent }: Props) {
  const edits = insertion?.edits.filter(({ text }) => text) ?? [];
  const replaced = insertion?.edits
    .filter(({ place }) => place.path === path)
    .map(({ place }) => rangeOf(view.state.doc, place))
    .map(({ from, to }) => view.state.sliceDoc(from, to))
    .find((text) => sortLine(text).kind === "command");
  return (
    <section class="tt-preview" aria-label={say("editor.preview")}>
      {edits.map(({ place, text }, index) => (
        <div key={place}>
          <small>
            {place.path === path
              ? say(index ? "editor.also" : "editor.preview")
              : say("editor.added-in", { file: place.path })}
          </small>
          <Lines text={text} />
        </div>
      ))}
      {replaced && <small>{say("editor.stopgap", { line: replaced })}</small>}
      <div role="status">
        {insertion?.wanted && <p class={isUrgent ? "tt-error" : "quiet"}>{insertion.wanted}</p>}
        {findings.map(({ severity, message }) => (
          <p key={message} class={`tt-${severity}`}>
            {message}
          </p>
        ))}
      </div>
    </section>
  );
}
