// What can be done with the name at the cursor: go to it, list its uses, rename it, mend it.

import { useState } from "preact/hooks";
import type { Edit, Place, Problem } from "../core/book";
import { Dialog } from "../core/Dialog";
import { type Cursor, reveal } from "../core/navigation";
import { notify, notifyError } from "../core/notices";
import { say } from "../core/wording";
import { ask } from "../documents/ask";
import { closeDialog, openDialog } from "./dialogs";
import { applyAsGroup } from "./edit-groups";
import { problemsIn } from "./findings";
import { askFresh, type Fix, fixesFor } from "./fixes";
import { subjectOf } from "./go-to-paragraph";
import { openWhenReady } from "./LoadingDialog";
import { cursorAt, view } from "./view";

interface Uses {
  name: string;
  uses: {
    place: Place;
    use: string;
    section: string;
    before: string;
    name: string;
    after: string;
  }[];
}

function here(): Cursor {
  return cursorAt(subjectOf(view.state));
}

async function usesHere(): Promise<Uses | null> {
  const found = await ask<Uses | null>("uses", here());
  if (!found) notify(say("editor.no-name"));
  return found;
}

/** From the definition itself, it lists the uses. */
export async function goToDefinition(): Promise<void> {
  const { path, line } = here();
  const found = await usesHere();
  if (!found) return;
  const place = found.uses.find(({ use }) => use === "defined")?.place;
  if (!place) notify(say("editor.no-definition", { name: found.name }));
  else if (place.path === path && place.line === line) openDialog(<UsesDialog {...found} />);
  else reveal({ ...place, start: place.end });
}

export async function listUses(): Promise<void> {
  const found = await usesHere();
  if (found) openDialog(<UsesDialog {...found} />);
}

function UsesDialog({ name, uses }: Uses) {
  const go = ({ place, use }: Uses["uses"][number]) => {
    closeDialog();
    reveal(use === "defined" ? { ...place, start: place.end } : place);
  };
  return (
    <Dialog title={say("editor.uses-title", { name })} onClose={closeDialog} class="tt-uses">
      <ul>
        {uses.map((each, index) => (
          <li key={each.place}>
            <button type="button" autofocus={index === 0} onClick={() => go(each)}>
              <b>{each.section}</b>
              <span>
                {each.before}
                <mark>{each.name}</mark>
                {each.after}
              </span>
              <span class="quiet">{say(`editor.use-${each.use}`)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export async function startRename(): Promise<void> {
  const at = here();
  const form = ask<string>("renameable", at).then((old) => <RenameDialog at={at} old={old} />);
  openWhenReady(say("editor.rename-do"), form);
}

function RenameDialog({ at, old }: { at: Cursor; old: string }) {
  const [name, setName] = useState(old);
  const [refusal, setRefusal] = useState("");
  const [isBusy, setBusy] = useState(false);
  const rename = async () => {
    const joined = name.trim().replace(/\s+/g, "_");
    const edits = await askFresh<Edit[]>("rename-name", { ...at, name: joined });
    if (edits) {
      await applyAsGroup(edits);
      notify(say("editor.renamed", { count: edits.length }));
    }
    closeDialog();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    setBusy(true);
    rename()
      .catch((error: Error) => setRefusal(error.message))
      .finally(() => setBusy(false));
  };
  return (
    <Dialog title={say("editor.rename-title", { name: old })} onClose={closeDialog}>
      <form class="tt-form" onSubmit={submit}>
        <label class="tt-field">
          <span>{say("editor.new-name")}</span>
          <input
            value={name}
            spellcheck={false}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <p class={refusal ? "tt-error" : "quiet"} role="status">
          {refusal || say("editor.rename-note")}
        </p>
        <div class="actions">
          <button type="button" class="button" onClick={closeDialog}>
            {say("editor.cancel")}
          </button>
          <button type="submit" class="button primary" disabled={isBusy}>
            {say("editor.rename-do")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export async function offerFixes(): Promise<void> {
  const { from, to } = view.state.doc.lineAt(subjectOf(view.state));
  const withFixes = async (problem: Problem) => ({ problem, fixes: await fixesFor(problem) });
  const found = await Promise.all(problemsIn(view.state, from, to).map(withFixes));
  if (found.length) openDialog(<FixesDialog found={found} />);
  else notify(say("editor.no-fix"));
}

function FixesDialog({ found }: { found: { problem: Problem; fixes: Fix[] }[] }) {
  const first = found.flatMap(({ fixes }) => fixes)[0];
  const choose = (fix: Fix) => {
    closeDialog();
    fix.apply().catch(notifyError);
  };
  return (
    <Dialog title={say("editor.fixes-title")} onClose={closeDialog}>
      {found.map(({ problem, fixes }) => (
        <div key={problem} class="tt-finding">
          <p>{problem.summary}</p>
          <p class="quiet">{problem.hint}</p>
          {fixes.map((fix) => (
            <button
              key={fix}
              type="button"
              class="button"
              autofocus={fix === first}
              onClick={() => choose(fix)}
            >
              {fix.title}
            </button>
          ))}
        </div>
      ))}
    </Dialog>
  );
}
