// Merges an editor's Word file or a revised manuscript, once the author has seen what it changes.

import "./merge.css";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Dialog } from "../core/Dialog";
import { notify, notifyError } from "../core/notices";
import { call } from "../core/server";
import { useAttempt } from "../core/useAttempt";
import { say } from "../core/wording";
import { changesBetween } from "../documents/diff";
import { base64Of } from "../documents/pictures";
import { changeOnDisk, open, saveAll } from "../documents/store";
import { ANSWERS, type Answer, type Change, Landing, Matters } from "./Changes";
import { FileButton } from "./FileButton";

interface Upload {
  name: string;
  data: string;
}

/** What the server makes its plan from. It keeps nothing between questions. */
interface Sources extends Upload {
  /** The text that was sent or imported, where the book has no copy of it. */
  sent?: Upload;
}

interface Plan {
  /** Of the book's text. A plan is not applied to another. */
  state: string;
  changes: Change[];
  matters: Change[];
  remarks: string[];
  /** It is not known which side made each difference. */
  lacksSent: boolean;
}

interface Outcome {
  summary: string[];
  /** For each file that was changed, the version in its history from before. */
  versions: Record<string, string>;
}

const isBusy = signal(false);
const offered = signal<{ sources: Sources; plan: Plan } | null>(null);
const done = signal<(Outcome & { name: string }) | null>(null);

const upload = async (file: File) => ({ name: file.name, data: await base64Of(file) });

async function preview(sources: Sources): Promise<void> {
  await saveAll();
  offered.value = { sources, plan: await call<Plan>("merge", sources) };
}

export async function mergeFile(file: File): Promise<void> {
  isBusy.value = true;
  try {
    await preview(await upload(file));
  } finally {
    isBusy.value = false;
  }
}

async function apply(sources: Sources, plan: Plan, answers: Record<string, Answer>): Promise<void> {
  const answered = (answer: Answer) =>
    plan.matters.map(({ id }) => id).filter((id) => answers[id] === answer);
  const question = {
    ...sources,
    state: plan.state,
    take: answered("theirs"),
    keep: answered("mine"),
  };
  await saveAll();
  const answer = await changeOnDisk<Outcome | Plan>("apply-merge", question);
  if ("state" in answer) {
    offered.value = { sources, plan: answer };
    throw new Error(say("merge.book-changed"));
  }
  offered.value = null;
  done.value = { ...answer, name: sources.name };
}

async function takeBack({ versions }: Outcome): Promise<void> {
  const read = Object.entries(versions).map(async ([path, id]) => ({
    doc: await open(path),
    old: await call<{ text: string }>("version", { path, id }),
  }));
  for (const { doc, old } of await Promise.all(read)) {
    doc.change(changesBetween(doc.text.toString(), old.text), undefined, "restore");
  }
  await saveAll();
  done.value = null;
  notify(say("merge.taken-back"));
}

export function MergeButton() {
  return (
    <FileButton
      class="icon other-language"
      title={say("merge.kinds")}
      disabled={isBusy.value}
      onFile={(file) => mergeFile(file).catch(notifyError)}
    >
      {say(isBusy.value ? "merge.busy" : "merge.button")}
    </FileButton>
  );
}

export function MergeDialog() {
  if (offered.value) return <Preview {...offered.value} />;
  return done.value && <Report {...done.value} />;
}

function Preview({ sources, plan }: { sources: Sources; plan: Plan }) {
  const { changes, matters, remarks } = plan;
  const [answers, setAnswers] = useState<Record<string, Answer>>({});
  const { attempt, isBusy, failure } = useAttempt();
  const close = () => {
    offered.value = null;
  };
  const answer = (which: Change[], given: Answer) => {
    const fitting = which.filter(({ canTake }) => canTake || given !== "theirs");
    setAnswers((old) => ({ ...old, ...Object.fromEntries(fitting.map(({ id }) => [id, given])) }));
  };
  const left = matters.filter(({ id }) => (answers[id] ?? "later") === "later").length;
  const isSame = changes.length + matters.length === 0;
  return (
    <Dialog title={say("merge.title", { name: sources.name })} class="wide merge" onClose={close}>
      <div class="merge-list">
        {remarks.map((remark) => (
          <p key={remark} class="merge-remark">
            {remark}
          </p>
        ))}
        {plan.lacksSent && (
          <FileButton
            class="button"
            disabled={isBusy}
            onFile={(file) =>
              attempt(async () => preview({ ...sources, sent: await upload(file) }))
            }
          >
            {say("merge.choose-sent")}
          </FileButton>
        )}
        {isSame && !plan.lacksSent && <p class="empty">{say("merge.nothing")}</p>}
        <section hidden={matters.length === 0}>
          <header>
            <h3>{say("merge.to-settle", { count: matters.length })}</h3>
            <span class="quiet">{say("merge.keys")}</span>
            {ANSWERS.map((each) => (
              <button key={each} type="button" class="button" onClick={() => answer(matters, each)}>
                {say(`merge.all-${each}`)}
              </button>
            ))}
          </header>
          <Matters matters={matters} answers={answers} onAnswer={answer} />
        </section>
        <section hidden={changes.length === 0}>
          <header>
            <h3>{say("merge.to-land", { count: changes.length })}</h3>
          </header>
          <Landing changes={changes} />
        </section>
      </div>
      {failure}
      <div class="actions">
        <span class="quiet actions-note" role="status">
          {left > 0 && say("merge.left", { count: left })}
        </span>
        <button type="button" class="button" onClick={close}>
          {say("documents.cancel")}
        </button>
        <button
          type="button"
          class="button primary"
          autofocus={matters.length === 0}
          disabled={isBusy || (isSame && plan.lacksSent)}
          onClick={() => attempt(() => apply(sources, plan, answers))}
        >
          {say(isBusy ? "merge.applying" : "merge.apply")}
        </button>
      </div>
    </Dialog>
  );
}

function Report(outcome: Outcome & { name: string }) {
  const { attempt, isBusy, failure } = useAttempt();
  const close = () => {
    done.value = null;
  };
  return (
    <Dialog title={say("merge.done", { name: outcome.name })} onClose={close}>
      {outcome.summary.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {failure}
      <p class="actions">
        {Object.keys(outcome.versions).length > 0 && (
          <button
            type="button"
            class="button"
            disabled={isBusy}
            onClick={() => attempt(() => takeBack(outcome))}
          >
            {say("merge.take-back")}
          </button>
        )}
        <button type="button" class="button primary" autofocus onClick={close}>
          {say("shell.close")}
        </button>
      </p>
    </Dialog>
  );
}
