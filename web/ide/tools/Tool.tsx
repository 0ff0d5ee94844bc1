// One tool: its button and fields, then its progress, and then what came of it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../core/IconButton";
import { say } from "../core/wording";
import { Files } from "./Files";
import { cancelJob, isStale, type Job, jobOf, type Progress, startJob } from "./jobs";
import { Findings } from "./results";
import { Used } from "./Used";

interface Props<Result> {
  kind: string;
  /** It is one of the files that can be made. */
  isExport?: boolean;
  fields?: ComponentChildren;
  /** What to ask for, from the fields. */
  options?: (form: FormData) => object;
  children: (result: Result) => ComponentChildren;
}

export function Tool<Result>({ kind, isExport, fields, options, children }: Props<Result>) {
  const job = jobOf<Result>(kind);
  const [isFolded, setFolded] = useState(false);
  const name = say(`tools.${kind}`);
  const isRunning = job?.status === "running";
  const verb = isRunning ? "cancel" : isExport ? "make" : `${kind}-start`;
  const stale = isExport && job?.status === "done" ? "stale-file" : "stale";

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    setFolded(false);
    void startJob(kind, options?.(new FormData(event.currentTarget as HTMLFormElement)) ?? {});
  }

  function press(event: MouseEvent): void {
    // The second click of a double one would cancel what the first has started.
    if (event.detail > 1) return;
    if (isRunning) cancelJob(kind);
    else (event.currentTarget as HTMLButtonElement).form?.requestSubmit();
  }

  return (
    <section class="tool" id={`tool-${kind}`} aria-labelledby={`tool-${kind}-name`}>
      <form onSubmit={submit}>
        <div class="tool-head">
          <div>
            <h3 id={`tool-${kind}-name`}>{name}</h3>
            <p class="quiet">{say(`tools.${kind}-about`)}</p>
          </div>
          {job && !isRunning && (
            <IconButton
              label={say(isFolded ? "tools.unfold" : "tools.fold", { name })}
              path={isFolded ? "m4 6 4 4 4-4" : "m4 10 4-4 4 4"}
              onClick={() => setFolded(!isFolded)}
            />
          )}
          <button
            key="start"
            type="button"
            class="button"
            aria-label={isRunning || isExport ? say(`tools.${verb}-named`, { name }) : undefined}
            onClick={press}
          >
            {say(`tools.${verb}`)}
          </button>
        </div>
        {fields}
        {/* Enter in a field presses this, and so never cancels. */}
        <button type="submit" hidden />
      </form>
      {job && (
        <div class="tool-result" data-status={job.status} hidden={isFolded && !isRunning}>
          {isStale(kind, job) && <p class="tool-stale">{say(`tools.${stale}`)}</p>}
          <Used job={job} />
          <State job={job} name={name} show={children} />
        </div>
      )}
    </section>
  );
}

interface StateProps<Result> {
  job: Job<Result>;
  name: string;
  show: (result: Result) => ComponentChildren;
}

function State<Result>({ job, name, show }: StateProps<Result>) {
  switch (job.status) {
    case "running":
      return <Running name={name} progress={job.progress} />;
    case "cancelled":
      return <p class="quiet">{say("tools.cancelled")}</p>;
    case "failed":
      return (
        <>
          <p class="tool-failure">{job.message}</p>
          {job.errors.length > 0 && <Findings items={job.errors} />}
        </>
      );
    case "done":
      return (
        <>
          {show(job.result)}
          <Files files={job.files} />
        </>
      );
  }
}

function Running({ name, progress }: { name: string; progress?: Progress }) {
  const share = progress?.share;
  return (
    <div class="tool-progress">
      {typeof share === "number" ? (
        <progress key="known" aria-label={name} value={share} />
      ) : (
        <progress key="unknown" aria-label={name} />
      )}
      <p class="quiet">{progress?.words ?? say("tools.starting")}…</p>
    </div>
  );
}
